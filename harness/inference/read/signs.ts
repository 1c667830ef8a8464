import { parseJson, valueAt } from '../../common/json.js';
import type { PageFacts } from '../../paging/paged-list.js';
import { mayBe, mayBeNumber } from '../../schema/arguments.js';
import { nameAt, named } from '../../schema/names.js';
import {
  type Content,
  isKey,
  type PagingModel,
  type Place,
  type PositionSlot,
  type Signs,
  type Stated,
} from '../model.js';
import { captured, patternOf } from '../patterns.js';
import { allFields, fieldAt, type ToolResult } from '../result.js';
import { readSentences } from '../text/prose.js';
import { LAST_NAMES, MORE_NAMES, NEXT_NAMES } from '../vocabularies.js';
import { isLink, outOfHeader, positionInLink } from './links.js';

export type WayOn = Stated & Pick<PageFacts, 'hint' | 'range' | 'link'>;

/** All that a result says about the rest of the list, given the position that was `sent`. Fields come before sentences. */
export function wayOnIn(
  model: Pick<PagingModel, 'position' | 'signs'>,
  result: ToolResult,
  content: Content,
  sent?: unknown,
): WayOn {
  const { position, signs } = model;
  const at = (place: Place | undefined): unknown => place && valueIn(place, result, content);
  const said = readSentences(signs.sentences, model, content.frame);
  const stated = outOfHeader(at(signs.next));
  const link = isLink(stated) && !isKey(signs.next) ? stated : undefined;
  const given = position && inTermsOf(position, link ? positionInLink(position, link) : stated);
  const byField = meansEnd(model, position ? given : stated, sent, content) ? undefined : (given ?? stated);
  const bySentence = position?.style === 'cursor' && !signs.next ? said.hint?.value : undefined;
  const next = content.next ?? (position ? (byField === undefined ? bySentence : given) : byField);

  const pages = at(signs.pageCount);
  const passed = Number(sent ?? position?.origin) - (position?.origin ?? 0) + 1;
  const implied = link !== undefined || (typeof pages === 'number' ? passed < pages : undefined);
  const isToldElsewhere = signs.next !== undefined && !isKey(signs.next);
  const hasMore =
    content.hasMore ?? flagIn(signs, result, content) ?? implied ?? (isToldElsewhere ? undefined : said.hasMore);
  const total = content.total ?? countIn(at(signs.total)) ?? (signs.total?.pattern ? undefined : said.total);
  return {
    next,
    // A position that no argument takes still says that there is more.
    hasMore: signs.ignored.includes('hasMore')
      ? undefined
      : (hasMore ?? (!position && next !== undefined ? true : undefined)),
    total: signs.ignored.includes('total') ? undefined : total,
    hint: signs.next?.pattern ? undefined : said.hint,
    range: said.range,
    link,
  };
}

export function valueIn({ path, pattern, itemPath, label }: Place, result: ToolResult, content: Content): unknown {
  if (path) return fieldAt(result, path);
  if (itemPath) return valueAt(content.items.at(-1), ...itemPath);
  if (pattern) return captured(patternOf(pattern), result.text);
  return flagsIn(content.frame).find(({ path: [name] }) => name === label)?.value;
}

/** `has_more: true` or `eof=false`, among the words around the items. */
export function flagsIn(frame: string): { path: string[]; value: boolean }[] {
  return [...frame.matchAll(/\b((?:(?:has|is) )?\w{1,20})\**[=:]\** ?"?(true|false|yes|no)\b/gi)].map(
    ([, name = '', word = '']) => ({ path: [name], value: /true|yes/i.test(word) }),
  );
}

/** A flag with a sure name counts even if no sample had it, since some tools set one on the last page alone. */
function flagIn({ hasMore: place }: Signs, result: ToolResult, content: Content): boolean | undefined {
  const value = place && valueIn(place, result, content);
  if (place?.pattern) return value !== undefined;
  if (typeof value === 'boolean') return value !== (place?.isInverted === true);
  const flags = place ? [] : allFields(result).filter((field) => typeof field.value === 'boolean');
  const [late, ...rivals] = named(flags, [...MORE_NAMES.sure, ...LAST_NAMES.sure]);
  return late && rivals.length === 0 ? late.value !== LAST_NAMES.sure.includes(nameAt(late)) : undefined;
}

/** A count may come as a string. A negative one means that it is not known. */
export const countIn = (value: unknown): number | undefined =>
  /^\d[\d,]*$/.test(String(value)) && typeof value !== 'object' ? Number(String(value).replaceAll(',', '')) : undefined;

/** A cursor goes back as it came, unless the schema says that the argument cannot take that type. */
function inTermsOf(position: PositionSlot, value: unknown): unknown {
  if (position.style !== 'cursor') return typeof value === 'number' ? value : countIn(value);
  if (typeof value === 'string' && !mayBe(position, 'string')) return parseJson(value) ?? value;
  return typeof value === 'number' && !mayBeNumber(position) ? String(value) : value;
}

function meansEnd(
  { position, signs }: Pick<PagingModel, 'position' | 'signs'>,
  next: unknown,
  sent: unknown,
  { items }: Content,
): boolean {
  if (next === undefined || next === null || next === '' || next === false) return true;
  if (isKey(signs.next)) return false;
  if (typeof next === 'number' && next < (position?.origin ?? 0)) return true;
  if (position?.style !== 'cursor') return false;
  const mayEcho = NEXT_NAMES.cursor.possible.includes(nameAt({ path: signs.next?.path ?? [] }));
  // A mark of how far one has read comes back at the end. A "next" that does promises more for ever.
  const isMark = position.source !== undefined || position.name.startsWith('since');
  const isEcho = next === sent && (items.length === 0 ? mayEcho || isMark : mayEcho && isMark);
  // As with Redis's SCAN, a return to the default cursor marks the end.
  return isEcho || next === position.default;
}
