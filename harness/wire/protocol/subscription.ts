import { valueAt } from '../../common/json.js';
import { handshakeIn, requestIn } from '../modern.js';
import { MODERN } from '../revisions.js';
import type { Session } from './handshake.js';

/** Asks to hear of changes to the lists. True if that took a request of its own. */
export function subscribe({ channel, revision, capabilities }: Session): boolean {
  const topics = ['tools', 'resources', 'prompts'].filter((topic) => valueAt(capabilities, topic, 'listChanged'));
  if (topics.length === 0) return false;
  const notifications = Object.fromEntries(topics.map((topic) => [`${topic}ListChanged`, true]));
  channel.listen(revision === MODERN ? requestIn(MODERN, 'subscriptions/listen', { notifications }) : undefined);
  return revision === MODERN;
}

/** A server that takes one request at a time never gets past a subscription, which has no reply. */
export async function isBlocked({ channel }: Session, patienceMs: number): Promise<boolean> {
  const { kind } = await channel.request(handshakeIn(MODERN), patienceMs);
  return kind === 'timeout' || kind === 'down';
}
