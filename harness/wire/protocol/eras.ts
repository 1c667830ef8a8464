import { ServerError } from '../../errors.js';
import { within } from '../../time.js';
import { LATEST_LEGACY, LEGACY, MODERN } from '../revisions.js';
import type { Channel, Endpoint, EndpointContext } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import { cannotConnect, handshake, isSession, type Refusal, type Session } from './handshake.js';

/** How long `server/discover` goes unanswered before `initialize` follows it, and then after that is answered. */
const PATIENCE_MS = { alone: 400, afterInitialize: 500 };

/** Opens a session in each era that the server speaks. The caller closes each, on stdio before the next. */
export async function* sessionsOf(endpoint: Endpoint, context: EndpointContext): AsyncGenerator<Session> {
  const { protocol, startTimeout, timeout } = context.settings;
  if (protocol) {
    const outcome = await connect(endpoint, protocol, startTimeout, context);
    if (!isSession(outcome) && outcome.kind === 'error') {
      throw new ServerError(`The server does not speak ${protocol}: it ${describeReply(outcome)}.`);
    }
    const session = required(outcome);
    if (session.revision === protocol) return yield session;
    await session.channel.close();
    throw new ServerError(`The server does not speak ${protocol}: it offered ${session.revision} instead.`);
  }

  const began = performance.now();
  const { modern, legacy } = await probe(endpoint, context);
  if (!modern) {
    // The probe itself kills or confuses some legacy servers, so a failure is tried afresh.
    const settled = isSession(legacy) || legacy?.kind === 'timeout';
    return yield required(settled ? legacy : await connect(endpoint, LATEST_LEGACY, startTimeout, context));
  }

  // Servers that list only the modern revision often speak legacy too. One that stays silent gets less time.
  const patience = Math.min(startTimeout, 3 * (performance.now() - began) + Math.min(timeout, 2000));
  yield modern;
  const second = await connect(endpoint, LATEST_LEGACY, patience, context);
  if (isSession(second)) yield second;
}

async function probe(
  endpoint: Endpoint,
  context: EndpointContext,
): Promise<{ modern?: Session; legacy?: Session | Refusal }> {
  const { startTimeout, signal } = context.settings;
  const channel = await endpoint.open();
  let kept: Session | undefined;
  try {
    const discovering = handshake(channel, MODERN, startTimeout, signal);
    const prompt = await within(PATIENCE_MS.alone, discovering);
    if (isSession(prompt)) {
      kept = prompt;
      return { modern: prompt };
    }
    const initializing = handshake(channel, LATEST_LEGACY, startTimeout, signal);
    const discovered = await Promise.race([
      discovering,
      // A refused `initialize` is a reason to wait for the other answer in full.
      initializing.then((outcome) =>
        isSession(outcome) ? within(PATIENCE_MS.afterInitialize, discovering) : discovering,
      ),
    ]);
    if (!isSession(discovered)) {
      if (!discovered) context.inbox.note('silent', `server/discover got no answer, so ${MODERN} was not checked.`);
      const legacy = await initializing;
      if (isSession(legacy)) kept = legacy;
      return { legacy };
    }
  } finally {
    if (!kept) await channel.close();
  }
  // `initialize` may have tied that process to the legacy era.
  return { modern: required(await connect(endpoint, MODERN, startTimeout, context)) };
}

/** A session on a new channel, by way of older revisions and an older transport if the server needs them. */
async function connect(
  endpoint: Endpoint,
  revision: string,
  timeoutMs: number,
  context: EndpointContext,
): Promise<Session | Refusal> {
  const outcome = await onNewChannel(endpoint, (channel) => negotiate(channel, revision, timeoutMs, context));
  if (isSession(outcome) || revision === MODERN || outcome.kind !== 'http' || !endpoint.fallBack?.(outcome))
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
  const dislikesVersion = !isSession(first) && first.kind === 'error' && /version/i.test(first.message);
  if (!dislikesVersion || settings.protocol || revision === MODERN) return first;
  for (const older of LEGACY.slice(1)) {
    const outcome = await handshake(channel, older, timeoutMs, settings.signal);
    if (isSession(outcome)) return outcome;
  }
  return first;
}

/** Opens a channel for a handshake, and closes it again unless that gave a session. */
export async function onNewChannel(
  endpoint: Endpoint,
  shakeHands: (channel: Channel) => Promise<Session | Refusal>,
): Promise<Session | Refusal> {
  const channel = await endpoint.open();
  let outcome: Session | Refusal | undefined;
  try {
    outcome = await shakeHands(channel);
    return outcome;
  } finally {
    if (!isSession(outcome)) await channel.close();
  }
}

function required(outcome: Session | Refusal): Session {
  if (isSession(outcome)) return outcome;
  throw cannotConnect(outcome);
}
