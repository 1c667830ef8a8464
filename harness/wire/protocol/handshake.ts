import { ServerError } from '../../common/errors.js';
import { valueAt } from '../../common/json.js';
import { clip, quote } from '../../common/text.js';
import type { RunReport } from '../../report/report.js';
import { handshakeIn, META } from '../modern.js';
import { MODERN } from '../revisions.js';
import type { Channel, Reply } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import { isTransient, retrying } from '../transports/transient.js';
import { patiently } from './throttling.js';

/** A channel on which the server has agreed to a revision. */
export interface Session {
  channel: Channel;
  revision: string;
  capabilities: unknown;
  serverInfo: RunReport['serverInfo'];
}

export type Refusal = Exclude<Reply, { kind: 'result' }>;

export const isSession = (outcome: Session | Refusal | undefined): outcome is Session =>
  outcome !== undefined && 'channel' in outcome;

export const failedTransiently = (outcome: Session | Refusal | undefined): boolean =>
  outcome !== undefined && !isSession(outcome) && isTransient(outcome);

/** Tries again after a transient failure, which would otherwise pass for an era that the server does not speak. */
export function handshake(
  channel: Channel,
  revision: string,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Session | Refusal> {
  const deadline = performance.now() + timeoutMs;
  return retrying(
    () => handshakeOnce(channel, revision, timeoutMs, signal),
    (outcome) => failedTransiently(outcome) && !channel.ended && performance.now() < deadline,
    signal,
  );
}

export async function handshakeOnce(
  channel: Channel,
  revision: string,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Session | Refusal> {
  const modern = revision === MODERN;
  const reply = await patiently(() => channel.request(handshakeIn(revision), timeoutMs), signal);
  if (reply.kind !== 'result') return reply;

  const { result } = reply;
  const versions = valueAt(result, 'supportedVersions');
  const agreed = modern
    ? Array.isArray(versions) && versions.includes(MODERN) && MODERN
    : valueAt(result, 'protocolVersion');
  if (typeof agreed !== 'string' || (!modern && agreed === MODERN)) {
    return { kind: 'unreadable', message: `agreed to no known protocol version in ${quote(versions ?? result)}` };
  }
  const info = valueAt(result, '_meta', `${META}serverInfo`) ?? valueAt(result, 'serverInfo');
  const [name, version] = [valueAt(info, 'name'), valueAt(info, 'version')];
  return {
    channel,
    revision: clip(agreed, 40),
    capabilities: valueAt(result, 'capabilities'),
    serverInfo:
      typeof name === 'string'
        ? { name: clip(name, 100), version: typeof version === 'string' ? clip(version, 40) : '' }
        : undefined,
  };
}

export function cannotConnect(refusal: Refusal): ServerError {
  const detail = refusal.kind === 'error' ? undefined : refusal.detail;
  return new ServerError(`Cannot connect: the server ${describeReply(refusal)}.`, detail);
}
