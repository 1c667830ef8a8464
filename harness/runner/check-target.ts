import { ServerError } from '../common/errors.js';
import { Connection } from '../wire/protocol/connection.js';
import { sessionsOf } from '../wire/protocol/eras.js';
import type { Endpoint, EndpointContext } from '../wire/transports/channel.js';
import { STAGES } from '../workloads/workload.js';
import { Run, type RunPlan } from './run.js';

export interface TargetResult {
  runs: Run[];
  /** What kept the server from being checked in some era, or any further. */
  errors: ServerError[];
}

const HARMLESS = STAGES.slice(0, STAGES.indexOf('forge'));
const HARMFUL = STAGES.slice(HARMLESS.length);

/** Works on one server in each era that it speaks, and leaves nothing running. */
export async function checkEndpoint(
  endpoint: Endpoint,
  plan: RunPlan,
  context: EndpointContext,
): Promise<TargetResult> {
  const result: TargetResult = { runs: [], errors: [] };
  const unfinished: Run[] = [];

  const takeRemarks = (run: Run | undefined): void => {
    if (run) run.toolCalls += context.settings.toolCalls.takeCount();
    const { notes, problems } = context.inbox.takeRemarks();
    run?.notes.push(...notes.filter((note) => !run.notes.includes(note)));
    (run ?? result).errors.push(...problems.map((problem) => new ServerError(problem)));
  };
  const finish = async (): Promise<void> => {
    for (const run of [...unfinished]) {
      await run.runStages(HARMFUL);
      if (!context.settings.dryRun) run.exploration?.conclude();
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
      await run.runStages(HARMLESS);
      takeRemarks(run);
      // Both eras share an HTTP server, so neither is forged against until both have been read.
      if (endpoint.exclusive) await finish();
    }
    await finish();
  } catch (error) {
    if (error instanceof ServerError) result.errors.push(error);
    else if (!context.settings.signal.aborted) throw error;
  } finally {
    await Promise.all(unfinished.map((run) => run.connection.close()));
    await endpoint.stop?.();
  }
  takeRemarks(result.runs.at(-1));
  return result;
}
