import { ServerError } from '../errors.js';
import type { BaselineOptions } from '../options.js';
import { openLists } from '../paging/open-lists.js';
import { Subject } from '../runner/subject.js';
import { Connection } from '../wire/protocol/connection.js';
import { sessionsOf } from '../wire/protocol/eras.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import { createEndpoint, type Target } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import type { Baseline } from './baseline.js';
import { captureList } from './capture.js';

type LiveSource = Exclude<BaselineOptions, { file: string }>;

/** Reads the baseline from a server, and ends it before the target starts: they may share a lock or a port. */
export async function readBaselineServer(
  source: LiveSource,
  target: Target,
  targetContext: EndpointContext,
): Promise<Baseline> {
  // A gateway's upstream need not speak the revision that is pinned for the gateway.
  const settings = {
    ...targetContext.settings,
    protocol: 'env' in source ? targetContext.settings.protocol : undefined,
  };
  const context = { ...targetContext, settings, inbox: new Inbox() };
  const endpoint = await createEndpoint(serverFor(source, target), context);
  const baseline: Baseline = { source: 'the baseline server', lists: [], isTarget: 'env' in source };
  try {
    for await (const session of sessionsOf(endpoint, context)) {
      const connection = new Connection(endpoint, session, context);
      try {
        const { lists, errors } = await openLists(connection);
        if (errors[0]) throw errors[0];
        for (const list of lists) baseline.lists.push(await captureList(new Subject(list, connection)));
      } finally {
        await connection.close();
      }
    }
    return baseline;
  } catch (error) {
    throw error instanceof ServerError ? new ServerError(`Baseline: ${error.message}`, error.detail) : error;
  } finally {
    await endpoint.stop?.();
  }
}

function serverFor(source: LiveSource, target: Target): Target {
  if ('env' in source) return { ...target, env: { ...target.env, ...source.env } };
  if ('command' in source) return { shellLine: source.command, env: target.env, cwd: target.cwd };
  // The target's credentials go no further than its own origin.
  const sameOrigin = target.url !== undefined && new URL(target.url).origin === new URL(source.url).origin;
  const inherited = sameOrigin ? target : {};
  return { ...inherited, url: source.url, headers: source.headers ?? (sameOrigin ? target.headers : undefined) };
}
