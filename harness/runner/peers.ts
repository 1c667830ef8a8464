import { ServerError } from '../common/errors.js';
import type { Settings } from '../settings/settings.js';
import { Connection } from '../wire/protocol/connection.js';
import { sessionsOf } from '../wire/protocol/eras.js';
import type { Endpoint, EndpointContext } from '../wire/transports/channel.js';
import type { Target } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import type { Peer } from '../workloads/driver.js';
import { maskCredentials } from './commands.js';

/** The server as a peer reaches it. What we started for the main connection is already running. */
export function targetFor(peer: Peer, { start, ...target }: Target, { otherHeaders = {}, otherEnv }: Settings): Target {
  if (peer.actor === 'replica') return { ...target, url: peer.url };
  const signsInItself = Object.keys(otherHeaders).some((name) => name.toLowerCase() === 'authorization');
  return {
    ...target,
    headers: { ...target.headers, ...otherHeaders },
    env: { ...target.env, ...otherEnv },
    oauth: signsInItself ? undefined : target.oauth,
  };
}

/** Connects as a peer, in the revision of the main connection, for the time of `work`. */
export async function visit<T>(
  main: Connection,
  plan: { endpointOf?(peer: Peer, context: EndpointContext): Promise<Endpoint> },
  peer: Peer,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  // What a peer is told must not excuse anything on the main connection.
  const context = {
    ...main.context,
    inbox: new Inbox(),
    settings: { ...main.context.settings, protocol: main.session.revision },
  };
  const who =
    peer.actor === 'replica'
      ? `The replica ${maskCredentials(peer.url)}`
      : `The ${peer.actor.replace('other', 'second')}`;
  if (main.endpoint.exclusive) await main.reconnect();
  let connection: Connection;
  try {
    const endpoint = peer.actor === 'second session' ? main.endpoint : await plan.endpointOf?.(peer, context);
    const { value: session } = await sessionsOf(endpoint as Endpoint, context).next();
    connection = new Connection(endpoint as Endpoint, session, context);
  } catch (error) {
    throw error instanceof ServerError ? new ServerError(`${who}: ${error.message}`, error.detail) : error;
  }
  return work(connection).finally(() => connection.close());
}
