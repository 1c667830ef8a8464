import { ServerError } from '../../common/errors.js';
import { isObject, valueAt } from '../../common/json.js';
import { quoteSome } from '../../common/text.js';
import { LEGACY, REVISIONS } from '../revisions.js';
import type { Reply } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';

/** Mismatched headers, a missing client capability, and an unsupported version. No legacy revision has them. */
const MODERN_CODES = [-32020, -32021, -32022];
const MOST_NAMED = 10;

export const isModernError = (reply: Reply): boolean =>
  reply.kind === 'error' && MODERN_CODES.includes(reply.code ?? 0);

const dataOf = (reply: Reply, key: string): unknown => (reply.kind === 'error' ? valueAt(reply.data, key) : undefined);

function versionsOffered(reply: Reply): unknown[] {
  const supported = dataOf(reply, 'supported');
  return Array.isArray(supported) ? supported : [];
}

/** The newest legacy revision that both an error's list and we have. */
export const legacyOffered = (reply: Reply): string | undefined =>
  LEGACY.find((revision) => versionsOffered(reply).includes(revision));

/** What an error says that the server wants, as sentences to add to a message. */
export function termsOf(reply: Reply): string {
  const versions = versionsOffered(reply);
  const capabilities = dataOf(reply, 'requiredCapabilities');
  const needed = isObject(capabilities) ? Object.keys(capabilities) : [];
  return [
    versions.length > 0 ? ` It offers ${quoteSome(versions, MOST_NAMED)}.` : '',
    needed.length > 0 ? ` It requires the client capabilities ${quoteSome(needed, MOST_NAMED)}.` : '',
  ].join('');
}

export function refusedByModernServer(reply: Exclude<Reply, { kind: 'result' }>): ServerError {
  return new ServerError(
    `Cannot connect: to server/discover, the server ${describeReply(reply)}.${termsOf(reply)}`,
    `We speak ${REVISIONS.join(', ')}, with no client capabilities. To try a legacy revision all the same, use --protocol.`,
  );
}
