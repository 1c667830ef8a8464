import { constants } from 'node:os';

/**
 * Turns Ctrl-C and its kin into an abort, so that servers are ended and the partial report is written.
 * Repeats are ignored: npx passes on the signal that the terminal has already sent.
 */
export function catchInterrupts(): { signal: AbortSignal; exitCode(): number | undefined } {
  const controller = new AbortController();
  let exitCode: number | undefined;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
    process.on(name, () => {
      exitCode ??= 128 + constants.signals[name];
      controller.abort();
    });
  }
  return { signal: controller.signal, exitCode: () => exitCode };
}
