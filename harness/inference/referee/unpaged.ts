import { groupsOf } from '../../common/collections.js';
import type { Argument } from '../../schema/arguments.js';
import { inOwnType } from '../../schema/arguments.js';
import { fieldsOf } from '../../schema/document.js';
import { nameAt } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { unlessDoubt } from '../doubt.js';
import { NO_LIST } from '../forms/no-list.js';
import { isFree, isFreeNumber, MOST_TRIED } from '../guessers/free-arguments.js';
import { guessNext, guessSigns } from '../guessers/signs.js';
import type { PositionSlot, Signs } from '../model.js';
import { contentOf } from '../model.js';
import { idsIn } from '../read/identify.js';
import type { Sample } from '../result.js';
import { allFields, fieldAt } from '../result.js';
import { hasWords, linesOf } from '../text/lines.js';
import { guessSentences, readSentences } from '../text/prose.js';
import type { Decision } from './decide.js';
import type { FirstReading } from './first-reading.js';
import { readFirstPages } from './first-reading.js';
import { isOnwardAddress } from './leftovers.js';
import type { Sampler } from './sampler.js';

// A tool whose schema does not look paged: how to read its one reply, and whether its behaviour says that it pages.

/** Not 1, which is so often a default, and small enough to shorten any list. */
const TRIED_NUMBER = 2;
const MANY_LINES = 10;
const MOST_MENTIONS = 3;

/** Reads the first reply alone, with no further call. */
export async function decideUnpaged(sampler: Sampler): Promise<Decision> {
  const once = sampler.lookingOnce();
  const { usual } = await once.firstPages();
  const reading = await readFirstPages(once).catch(unlessDoubt);
  const isList = reading !== undefined && reading.all.length > 0 && (!reading.doubt || areAlike(reading));
  const bare = { layout: NO_LIST, identity: { omitted: [] }, isReversed: false };
  // What a record says deep within it is about one of its parts.
  const top = {
    ...usual,
    data: Object.fromEntries(
      fieldsOf(usual.data).flatMap(({ path, value }) => (path.length === 1 ? [[path[0], value]] : [])),
    ),
  };
  const ofRecord = (): Signs => {
    const signs = guessSigns(sampler.tool, bare, { usual: top, small: top, large: top, partial: top }, false);
    return { ...signs, ignored: signs.hasMore || signs.next ? ['total'] : ['total', 'hasMore'] };
  };
  const model = isList ? reading.model : { ...bare, signs: ofRecord() };
  return { model, hasEqualItems: true, isEmpty: false, orders: [] };
}

/** No second page can bear a text's items out, but many lines with the same marks between their words are a list. */
function areAlike({ model, samples }: FirstReading): boolean {
  const shapes = (model.layout.linesOfItems?.(samples.usual) ?? []).map(([line = '']) =>
    line.replace(/[\p{L}\p{N} ]/gu, '').slice(0, 3),
  );
  return groupsOf(shapes, String).some(({ length }) => length >= MANY_LINES && length >= 0.8 * shapes.length);
}

/**
 * Sends each value that the reply names for an argument, and a small number to each that takes one. It is `sure` that
 * the tool pages if that sets the count of items or moves them. Other items may also be those of another id.
 */
export async function signOfPaging(sampler: Sampler, { model }: Decision): Promise<'sure' | 'possible' | undefined> {
  const { tool } = sampler;
  const first = await sampler.page();
  if (!first || !tool.allowsTrials) return undefined;
  const known = idsIn(model, first);
  if (
    tool.arguments.some(isOnwardAddress) &&
    allFields(first).some((field) => field.value && /^next/.test(nameAt(field)))
  )
    return 'sure';
  const idsAt = async (argument: Argument, value: unknown): Promise<string[]> => {
    const page = await sampler
      .with({ position: { ...argument, style: 'cursor', origin: 0 } })
      .page(inOwnType(argument, value));
    return known.length > 0 || !page
      ? idsIn(model, page)
      : linesOf(page).filter((line) => hasWords(line) && !first.text.includes(line));
  };
  const isNew = (ids: string[]): boolean =>
    ids.length > 0 && ids.filter((id) => known.includes(id)).length <= Number(ids.length > 1);
  const free = tool.arguments.filter((argument) => isFree(tool, argument, [])).slice(0, MOST_TRIED);
  for (const argument of free) {
    const value = valueNamedFor(argument, tool, first, contentOf(model, first).frame || first.prose);
    if (value !== undefined && isNew(await idsAt(argument, value))) return known.length > 0 ? 'sure' : 'possible';
  }
  let sign: 'possible' | undefined;
  for (const argument of known.length > 0
    ? free.filter((each) => each.types.length > 0 && isFreeNumber(tool, each, []))
    : []) {
    const value = Math.max(TRIED_NUMBER + Number(argument.default === TRIED_NUMBER), argument.min ?? 0);
    const ids = await idsAt(argument, value);
    const isCounted = ids.length === value && known.length > value && ids.every((id) => known.includes(id));
    const shift = known.indexOf(ids[0] ?? '');
    const isMoved =
      shift > 0 && ids.length >= known.length - shift && ids.every((id, n) => id === (known[shift + n] ?? id));
    if (isCounted || isMoved) return 'sure';
    if (isNew(ids)) sign = 'possible';
  }
  return sign;
}

/** In a field or a sentence under the argument's own name, or under one that says that it leads on. */
export function valueNamedFor(argument: Argument, tool: Tool, first: Sample, frame: string): unknown {
  const position: PositionSlot = { ...argument, style: 'cursor', origin: 0 };
  const field = guessNext({ position }, [allFields(first)])?.value.path;
  const sentences = guessSentences(tool, { position }, [{ items: [], frame }]);
  // A label that each item has names a field, and no way on.
  const isLabel = frame.split(argument.path.at(-1) ?? '').length > MOST_MENTIONS + 1;
  const told = isLabel ? undefined : readSentences(sentences, { position }, frame).hint?.value;
  const value = field ? fieldAt(first, field) : told;
  return value === null || value === '' || value === argument.default ? undefined : value;
}
