import { canonicalJson } from '../common/json.js';
import { BEFORE_DIGEST, opening } from '../common/text.js';

const LONGEST = { whole: 80, name: 60 };

/** Stands for an item that has no id: a name for people, and a digest of all that the name leaves out. */
export function contentIdentity(content: unknown, name?: string): string {
  const text = typeof content === 'string' ? content : canonicalJson(content);
  if (text.length <= LONGEST.whole && (name ?? text) === text) return text;
  // Few runs get here, and loading node:crypto would slow the start of them all.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const digest = createHash('sha256').update(text).digest('base64url').slice(0, 12);
  return `${opening(name ?? text, LONGEST.name)}${BEFORE_DIGEST}${digest}`;
}
