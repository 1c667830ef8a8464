import { ServerError } from '../../common/errors.js';
import { sleep } from '../../common/time.js';
import type { Settings } from '../../settings/settings.js';
import type { EndpointContext } from '../../wire/transports/channel.js';
import { waitFor } from '../../workloads/wait-for.js';
import { HOSTED } from '../server/scripted-list.js';
import type { Stage } from '../server/stage.js';

type WhenReady = NonNullable<EndpointContext['whenReady']>;
type Ask = Parameters<WhenReady>[0];

/** A gateway that reads its upstreams in the background is done when it has left them alone for so long. */
const QUIET_MS = 1500;

/**
 * An open port does not mean that a gateway is ready. It is, once it lists an item of ours and has read
 * all that it is going to read. The server checks would take a list that is still filling for a faulty one.
 */
export function readinessOf(stage: Stage, settings: Settings): WhenReady {
  let fillingMs: number | undefined;
  return async (ask) => {
    const isReadingUnasked = stage.servers.some(({ pace }) => pace.isInMidWalk);
    const waitedMs = await waitFor(settings, () => listsOurs(stage, ask), settings.timeout);
    // After a restart, our upstreams cannot tell how far it is. So it gets twice the time that it took at first.
    if (fillingMs !== undefined) return sleep(2 * fillingMs, settings.signal);
    if (waitedMs === undefined) {
      throw new ServerError(
        `Within ${settings.timeout} ms, the gateway listed no item of the server behind it. If it needs longer, raise --timeout.`,
      );
    }
    const mayBeFilling = isReadingUnasked || waitedMs > 0 || !hasReachedAll(stage);
    fillingMs = mayBeFilling ? await timeToFill(stage, settings) : 0;
  };
}

async function listsOurs(stage: Stage, ask: Ask): Promise<boolean> {
  for (const method of Object.keys(HOSTED)) if (stage.tokensIn((await ask(method)).raw ?? '').length > 0) return true;
  return false;
}

const hasReachedAll = ({ servers }: Stage): boolean => servers.every(({ pace }) => pace.heardAt !== undefined);

/** Waits for the gateway to reach each upstream and go quiet, and gives the time until its last new request. */
async function timeToFill(stage: Stage, settings: Settings): Promise<number> {
  const began = performance.now();
  await waitFor(settings, () => hasReachedAll(stage));
  const heardAt = Math.max(began, ...stage.servers.map(({ pace }) => pace.heardAt ?? 0));
  const busyAt = (): number => Math.max(heardAt, stage.advancedAt);
  await waitFor(settings, () => performance.now() > busyAt() + QUIET_MS, settings.startTimeout);
  return busyAt() - began;
}
