import { ServerError } from '../../common/errors.js';
import { isObject, valueAt } from '../../common/json.js';
import { quoteSome } from '../../common/text.js';
import { MODERN_CODES } from '../modern.js';
import { LEGACY, REVISIONS } from '../revisions.js';
import type { Reply } from '../transports/channel.js';
import { describeReply } from '../transports/messages.js';

const MOST_NAMED = 10;

export const isModernError = (reply: Reply): boolean =>
  reply.kind === 'error' && Object.values(MODERN_CODES).includes(reply.code ?? 0);

const dataOf = (reply: Reply, key: string): unknown => (reply.kind === 'error' ? valueAt(reply.data, key) : undefined);

function versionsOffered(reply: Reply): unknown[] {
  const supported = dataOf(reply, 'supported');
  return Array.isArray(supported) ? supported : [];
}

/** The newest legacy revision that both an error's list and we have. */
export const legacyOffered = (reply: Reply): string | undefined =>
  LEGACY.find((revision) => versionsOffered(reply).includes(revision));

/** The capabilities that an error asks for, in words. */
export function capabilitiesNeeded(reply: Reply): string | undefined {
  const capabilities = dataOf(reply, 'requiredCapabilities');
  const names = isObject(capabilities) ? Object.keys(capabilities) : [];
  return names.length > 0 ? `the client capabilities ${quoteSome(names, MOST_NAMED)}` : undefined;
}

/** What an error says that the server wants, as sentences to add to a message. */
export function termsOf(reply: Reply): string {
  const versions = versionsOffered(reply);
  const needed = capabilitiesNeeded(reply);
  return [
    versions.length > 0 ? ` It offers ${quoteSome(versions, MOST_NAMED)}.` : '',
    needed ? ` It requires ${needed}.` : '',
  ].join('');
}

export function refusedByModernServer(reply: Exclude<Reply, { kind: 'result' }>): ServerError {
  return new ServerError(
    `Cannot connect: to server/discover, the server ${describeReply(reply)}.${termsOf(reply)}`,
    `We speak ${REVISIONS.join(', ')}, with no client capabilities. To try a legacy revision all the same, use --protocol.`,
  );
}
