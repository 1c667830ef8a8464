/**
 * Runs tasks side by side. A task that calls `alone` waits until every other has finished or is waiting
 * too, and then runs to its end with nothing beside it.
 */
export async function takeTurns<T>(
  values: T[],
  task: (value: T, alone: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const waiting: (() => void)[] = [];
  let running = values.length;
  const stepAside = (): void => {
    if (--running > 0 || waiting.length === 0) return;
    running = 1;
    waiting.shift()?.();
  };

  const run = async (value: T): Promise<void> => {
    let turn: Promise<void> | undefined;
    const alone = (): Promise<void> => {
      turn ??= new Promise((resume) => {
        waiting.push(resume);
        stepAside();
      });
      return turn;
    };
    await task(value, alone).finally(stepAside);
  };
  await Promise.all(values.map(run));
}
