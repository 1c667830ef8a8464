import type { BaselineList } from '../baselines/baseline.js';
import { ServerError } from '../errors.js';
import { Connection } from '../wire/protocol/connection.js';
import { sessionsOf } from '../wire/protocol/eras.js';
import type { Endpoint, EndpointContext } from '../wire/transports/channel.js';
import { Run, type RunPlan } from './run.js';

export interface TargetResult {
  runs: Run[];
  errors: ServerError[];
  /** The lists for --save-baseline. Undefined if any was unfit. */
  captured?: BaselineList[];
}

/** Checks one server in each era that it speaks, and leaves nothing running. */
export async function checkEndpoint(
  endpoint: Endpoint,
  plan: RunPlan,
  context: EndpointContext,
): Promise<TargetResult> {
  const result: TargetResult = { runs: [], errors: [], captured: [] };
  const unfinished: Run[] = [];

  const takeRemarks = (run: Run | undefined): void => {
    const { notes, problems } = context.inbox.takeRemarks();
    run?.notes.push(...notes.filter((note) => !run.notes.includes(note)));
    result.errors.push(...problems.map((problem) => new ServerError(problem)));
  };
  const finish = async (): Promise<void> => {
    for (const run of [...unfinished]) {
      await run.runStage('forge');
      await run.runStage('probe');
      await run.connection.close();
      unfinished.shift();
      takeRemarks(run);
    }
  };

  try {
    for await (const session of sessionsOf(endpoint, context)) {
      const run = new Run(new Connection(endpoint, session, context), plan);
      unfinished.push(run);
      result.runs.push(run);
      await run.open();
      await run.runStage('read');
      if (context.settings.saveBaseline) {
        const lists = await run.capture();
        result.captured = lists && result.captured?.concat(lists);
      }
      await run.runStage('reconnect');
      takeRemarks(run);
      // Both eras share an HTTP server, so neither is forged against until both have been read.
      if (endpoint.exclusive) await finish();
    }
    await finish();
  } catch (error) {
    result.captured = undefined;
    if (error instanceof ServerError) result.errors.push(error);
    else if (!context.settings.signal.aborted) throw error;
  } finally {
    await Promise.all(unfinished.map((run) => run.connection.close()));
    await endpoint.stop?.();
  }
  takeRemarks(result.runs.at(-1));
  result.errors.push(...result.runs.flatMap((run) => [...run.errors, ...unexplainedDeath(run)]));
  return result;
}

/** A server that dies at no particular request is not accused of anything, but neither has it passed. */
function unexplainedDeath({ connection, records, errors }: Run): ServerError[] {
  const death = connection.lastDeath;
  const explained = records.some(({ outcomes }) => [...outcomes.values()].some(({ status }) => status === 'fail'));
  if (!death || explained || errors.length > 0 || connection.context.settings.signal.aborted) return [];
  return [
    new ServerError(
      `The server ${death.message} during the run, and no single request brings that about.`,
      death.detail,
    ),
  ];
}
