import { stringsIn } from '../common/json.js';
import { clip } from '../common/text.js';
import { MODERN_CODES } from '../wire/modern.js';
import { capabilitiesNeeded } from '../wire/protocol/modern-errors.js';
import type { Reply } from '../wire/transports/channel.js';
import { describeReply } from '../wire/transports/messages.js';
import type { Failure } from './paged-list.js';

const TEXT_CHARACTERS = 8000;
const INVALID_PARAMS = -32602;
/** The bare statuses that come from the server's reading of the request, and not from something in front of it. */
const REFUSING_STATUSES = [400, 413, 414, 422, 431, 500];

export function failureOf(reply: Exclude<Reply, { kind: 'result' }>): Failure {
  const message = describeReply(reply);
  if (reply.kind === 'error') {
    const { code, httpStatus } = reply;
    const text = clip([reply.message, ...stringsIn(reply.data)].join('\n'), TEXT_CHARACTERS);
    if (code === MODERN_CODES.missingCapability) {
      const needed = capabilitiesNeeded(reply) ?? 'a client capability';
      return { kind: 'blocked', message: `requires ${needed}, which we lack (it ${message})`, code, text };
    }
    const denied = httpStatus === 401 || httpStatus === 403;
    const isProper = code === undefined ? undefined : !denied && code === INVALID_PARAMS;
    return { kind: denied ? 'blocked' : 'refused', message, code, isProper, text };
  }
  const shared = { message, text: clip(reply.raw ?? '', TEXT_CHARACTERS), detail: reply.detail };
  if (reply.kind !== 'http' && reply.kind !== 'expired') return { kind: reply.kind, ...shared };
  return { kind: REFUSING_STATUSES.includes(reply.httpStatus ?? 0) ? 'refused' : 'blocked', ...shared };
}

/** A tool's own refusal, with `isError` or only in its body. */
export function toolRefusal(text: string, isError: boolean): Failure {
  const body = JSON.stringify(clip(text, 200));
  const message = isError ? `answered isError ${body}` : `answered ${body} without isError`;
  return { kind: 'refused', message, isProper: isError, text: clip(text, TEXT_CHARACTERS) };
}

export const NEEDS_INPUT: Failure = { kind: 'blocked', message: 'asked for input that we cannot give', text: '' };
