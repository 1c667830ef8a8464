import { canonicalJson } from '../common/json.js';
import { clip } from '../common/text.js';

const READABLE_LENGTH = 80;

/** Stands for an item that has no id: its content, with a digest in place of what does not fit. */
export function contentIdentity(item: unknown): string {
  const text = typeof item === 'string' ? item : canonicalJson(item);
  if (text.length <= READABLE_LENGTH) return text;
  // Few runs get here, and loading node:crypto would slow the start of them all.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return `${clip(text, READABLE_LENGTH - 16)}#${createHash('sha256').update(text).digest('base64url').slice(0, 12)}`;
}
