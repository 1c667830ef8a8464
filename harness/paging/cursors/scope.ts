import type { CursorFormat } from './format.js';
import type { Issued } from './issued.js';

const WORD = /[\p{L}\p{N}]+/gu;
const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** The identity of the item at a cursor's place, if the cursor spells it out. */
export function keyIn({ encoding }: CursorFormat, { cursor, neighbours }: Issued): string | undefined {
  const content = encoding.decode(cursor);
  // A short number is as likely to be an offset, a version or a tenant.
  return neighbours.find((id) => id.length > 3 && content.includes(id));
}

/**
 * Whether an edit has touched only the cursor's position: an item's identity, or a word that differs from
 * cursor to cursor. The rest may be a filter, and a page under another filter proves no loss.
 */
export function keepsScope(format: CursorFormat, original: Issued, edited: string): boolean {
  const { encoding, issued, content: kind } = format;
  const content = encoding.decode(original.cursor);
  if (kind === 'opaque' || kind === 'binary' || content.length > LONGEST) return false;
  const wordsOfAll = issued.map(({ cursor }) => new Set(encoding.decode(cursor).match(WORD)));
  const key = keyIn(format, original);
  let rest = encoding.decode(edited);
  const fixedParts = (key ? content.split(key) : [content]).flatMap((part) => {
    const moving = (part.match(WORD) ?? []).filter((word) => wordsOfAll.some((words) => !words.has(word)));
    return moving.length > 0 ? part.split(new RegExp(moving.map(escaped).join('|'))) : [part];
  });
  if (fixedParts.length < 2 || !rest.startsWith(fixedParts[0] as string) || !rest.endsWith(fixedParts.at(-1) as string))
    return false;
  return fixedParts.every((part) => {
    const at = rest.indexOf(part);
    rest = rest.slice(at + part.length);
    return at !== -1;
  });
}

/** Longer cursors hold state, not a position that can be told from it. */
const LONGEST = 4096;
