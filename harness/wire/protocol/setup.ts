import { ServerError } from '../../common/errors.js';
import { valueAt } from '../../common/json.js';
import { clip } from '../../common/text.js';
import type { Settings } from '../../settings/settings.js';
import { requestIn, toolCall } from '../modern.js';
import type { Reply } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';
import type { Session } from './handshake.js';
import { patiently } from './throttling.js';

/** Makes the user's --setup calls in a new session. One that fails ends the run, since the lists would not be the intended ones. */
export async function setUp(
  { channel, revision }: Session,
  { setup = [], startTimeout, signal, dryRun, toolCalls }: Settings,
): Promise<void> {
  for (const call of dryRun ? [] : setup) {
    const { method, params } = toolCall(revision, call);
    const send = async (): Promise<Reply> => {
      await toolCalls.depart(signal);
      return channel.request(requestIn(revision, method, params), startTimeout);
    };
    const trouble = troubleWithCall(await patiently(send, signal));
    signal.throwIfAborted();
    if (trouble) throw new ServerError(`On the --setup call of ${call.name}, the server ${trouble}.`);
  }
}

/** Completes "the server …", unless the call of a tool went well. */
export function troubleWithCall(reply: Reply): string | undefined {
  if (reply.kind !== 'result') return describeReply(reply);
  if (valueAt(reply.result, 'isError') !== true) return undefined;
  const texts = [valueAt(reply.result, 'content') ?? []].flat().map((block) => valueAt(block, 'text'));
  return `answered isError ${JSON.stringify(clip(texts.join(' '), 300))}`;
}
