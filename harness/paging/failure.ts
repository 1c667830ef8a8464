import { stringsIn } from '../json.js';
import type { Exchange } from '../report.js';
import { clip } from '../text.js';
import type { Reply } from '../wire/transports/channel.js';
import { describeReply } from '../wire/transports/messages.js';
import type { Failure } from './paged-list.js';

const TEXT_CHARACTERS = 8000;
/** The bare statuses by which a server says that the request itself is at fault. */
const REFUSING_STATUSES = [400, 413, 414, 422, 431];

export function failureOf(reply: Exclude<Reply, { kind: 'result' }>, exchange: Exchange): Failure {
  const message = describeReply(reply);
  if (reply.kind === 'error') {
    const text = clip([reply.message, ...stringsIn(reply.data)].join('\n'), TEXT_CHARACTERS);
    const denied = reply.httpStatus === 401 || reply.httpStatus === 403;
    return { kind: denied ? 'blocked' : 'refused', message, code: reply.code, text, exchange };
  }
  const shared = { message, text: clip(reply.raw ?? '', TEXT_CHARACTERS), detail: reply.detail, exchange };
  if (reply.kind !== 'http' && reply.kind !== 'expired')
    return { kind: reply.kind === 'down' ? 'lost' : reply.kind, ...shared };
  return { kind: REFUSING_STATUSES.includes(reply.httpStatus ?? 0) ? 'refused' : 'blocked', ...shared };
}

export function toolFailure(text: string, exchange: Exchange): Failure {
  const message = `answered isError ${JSON.stringify(clip(text, 200))}`;
  // For a tool, isError is as good a refusal as -32602.
  return { kind: 'refused', message, code: -32602, text: clip(text, TEXT_CHARACTERS), exchange };
}
