import { ServerError } from '../../common/errors.js';
import { within } from '../../common/time.js';
import { LATEST_LEGACY, LEGACY, MODERN } from '../revisions.js';
import type { Channel, Endpoint, EndpointContext } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import { retrying } from '../transports/transient.js';
import {
  cannotConnect,
  failedTransiently,
  handshake,
  handshakeOnce,
  isSession,
  type Refusal,
  type Session,
} from './handshake.js';
import { isModernError, legacyOffered, refusedByModernServer, termsOf } from './modern-errors.js';

/** How long `server/discover` goes unanswered before `initialize` follows it, and then after that is answered. */
const PATIENCE_MS = { alone: 400, afterInitialize: 500 };

/** Opens a session in each era that the server speaks. The caller closes each, on stdio before the next. */
export async function* sessionsOf(endpoint: Endpoint, context: EndpointContext): AsyncGenerator<Session> {
  const { protocol, startTimeout, timeout } = context.settings;
  if (protocol) {
    const outcome = await connect(endpoint, protocol, startTimeout, context);
    if (!isSession(outcome) && outcome.kind === 'error') {
      throw new ServerError(`The server does not speak ${protocol}: it ${describeReply(outcome)}.${termsOf(outcome)}`);
    }
    const session = required(outcome);
    if (session.revision === protocol) return yield session;
    await session.channel.close();
    throw new ServerError(`The server does not speak ${protocol}: it offered ${session.revision} instead.`);
  }

  const began = performance.now();
  const { modern, legacy } = await probe(endpoint, context);
  if (!isSession(modern)) return yield await legacySession(endpoint, { modern, legacy }, context);

  // Servers that list only the modern revision often speak legacy too. One that stays silent gets less time.
  const patience = Math.min(startTimeout, 3 * (performance.now() - began) + Math.min(timeout, 2000));
  yield modern;
  // No older transport is tried: the modern run still opens its channels on this endpoint.
  const second = await onNewChannel(endpoint, (channel) => negotiate(channel, LATEST_LEGACY, patience, context));
  if (isSession(second)) yield second;
  else if (failedTransiently(second)) noteLostEra('initialize', 'the legacy era', second, context);
}

/** How each era's handshake ended. Undefined where it was not sent, or not answered in time. */
interface Probed<Modern = Session | Refusal> {
  modern?: Modern;
  legacy?: Session | Refusal;
}

async function probe(endpoint: Endpoint, context: EndpointContext): Promise<Probed> {
  const { startTimeout, timeout, signal } = context.settings;
  const channel = await endpoint.open();
  let kept: Session | undefined;
  let late: Session | Refusal | undefined;
  try {
    const discovering = handshakeOnce(channel, MODERN, startTimeout, signal);
    let prompt = await within(PATIENCE_MS.alone, discovering);
    if (failedTransiently(prompt)) prompt = await handshake(channel, MODERN, timeout, signal);
    if (isSession(prompt)) kept = prompt;
    if (prompt && (isSession(prompt) || isModernError(prompt))) return { modern: prompt };

    const initializing = handshake(channel, LATEST_LEGACY, startTimeout, signal);
    // A refused `initialize` is a reason to wait for the other answer in full.
    const waitForDiscovery = (outcome: Session | Refusal): Promise<Session | Refusal | undefined> =>
      isSession(outcome) ? within(PATIENCE_MS.afterInitialize, discovering) : discovering;
    if (!prompt) late = await Promise.race([discovering, initializing.then(waitForDiscovery)]);
    if (late && !isSession(late) && isModernError(late)) return { modern: late };
    if (!isSession(late) && !failedTransiently(late)) {
      const legacy = await initializing;
      if (isSession(legacy)) kept = legacy;
      return { modern: prompt ?? late, legacy };
    }
  } finally {
    if (!kept) await channel.close();
  }
  // `initialize` may have tied that process to the legacy era.
  const modern = await connect(endpoint, MODERN, startTimeout, context);
  return { modern: isSession(late) ? required(modern) : modern };
}

/** The only session of a server that agreed to no modern one. */
async function legacySession(
  endpoint: Endpoint,
  { modern, legacy }: Probed<Refusal>,
  context: EndpointContext,
): Promise<Session> {
  const offered = modern && legacyOffered(modern);
  if (modern && isModernError(modern) && !offered) throw refusedByModernServer(modern);
  const revision = offered ?? LATEST_LEGACY;
  // The probe itself kills or confuses some legacy servers, so a failure is tried afresh.
  const settled = isSession(legacy) || legacy?.kind === 'timeout';
  const outcome = settled ? legacy : await connect(endpoint, revision, context.settings.startTimeout, context);
  if (!isSession(outcome)) throw inNeitherEra(modern, outcome);
  if (!modern) context.inbox.note('silent', `server/discover got no answer, so ${MODERN} was not checked.`);
  else if (failedTransiently(modern)) noteLostEra('server/discover', MODERN, modern, context);
  return outcome;
}

function noteLostEra(method: string, era: string, refusal: Refusal, { inbox }: EndpointContext): void {
  inbox.note(method, `${method} kept failing, so ${era} was not checked: the server ${describeReply(refusal)}.`);
}

/** A modern server rightly refuses `initialize`, and then the cause is in its answer to `server/discover`. */
function inNeitherEra(modern: Refusal | undefined, legacy: Refusal): ServerError {
  const { message, detail } = cannotConnect(legacy);
  const telling = modern && (modern.kind === 'unreadable' || failedTransiently(modern));
  const differs = telling && describeReply(modern) !== describeReply(legacy);
  const discovery = differs ? ` To server/discover, it ${describeReply(modern)}.` : '';
  return new ServerError(`${message}${termsOf(legacy)}${discovery}`, detail);
}

/** A session on a new channel, by way of older revisions and an older transport if the server needs them. */
async function connect(
  endpoint: Endpoint,
  revision: string,
  timeoutMs: number,
  context: EndpointContext,
): Promise<Session | Refusal> {
  const outcome = await onNewChannel(endpoint, (channel) => negotiate(channel, revision, timeoutMs, context));
  if (isSession(outcome) || revision === MODERN || isModernError(outcome) || !endpoint.fallBack?.(outcome))
    return outcome;
  const older = await connect(endpoint, revision, timeoutMs, context);
  return isSession(older) || older.kind === 'unreadable' ? older : outcome;
}

async function negotiate(
  channel: Channel,
  revision: string,
  timeoutMs: number,
  { settings }: EndpointContext,
): Promise<Session | Refusal> {
  const first = await handshake(channel, revision, timeoutMs, settings.signal);
  if (isSession(first) || settings.protocol || revision === MODERN) return first;
  for (const older of revisionsToTryAfter(first)) {
    const outcome = await handshake(channel, older, timeoutMs, settings.signal);
    if (isSession(outcome)) return outcome;
  }
  return first;
}

function revisionsToTryAfter(refusal: Refusal): readonly string[] {
  const offered = legacyOffered(refusal);
  if (offered) return [offered];
  const dislikesVersion = refusal.kind === 'error' && !isModernError(refusal) && /version/i.test(refusal.message);
  return dislikesVersion ? LEGACY.slice(1) : [];
}

/** Opens a channel for a handshake, and closes it again unless that gave a session. */
export function onNewChannel(
  endpoint: Endpoint,
  shakeHands: (channel: Channel) => Promise<Session | Refusal>,
): Promise<Session | Refusal> {
  let streamFailed = false;
  const attempt = async (): Promise<Session | Refusal> => {
    const channel = await endpoint.open();
    let outcome: Session | Refusal | undefined;
    try {
      outcome = await shakeHands(channel);
      // An HTTP+SSE channel ends with its stream, so the handshake could not try again on it.
      streamFailed = channel.transport === 'sse' && channel.ended;
      return outcome;
    } finally {
      if (!isSession(outcome)) await channel.close();
    }
  };
  return retrying(attempt, (outcome) => streamFailed && failedTransiently(outcome));
}

function required(outcome: Session | Refusal): Session {
  if (isSession(outcome)) return outcome;
  throw cannotConnect(outcome);
}
