import { isNumber, valueAt } from '../../common/json.js';
import { agreeing, type Field, fieldsPromised } from '../../schema/document.js';
import { bestNamed, nameAt, named } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import {
  type Content,
  contentOf,
  type Guess,
  isKey,
  type PagingModel,
  type Place,
  type Signs,
  styleOf,
} from '../model.js';
import { givenPlace } from '../patterns.js';
import { isLink, isLinkHeader } from '../read/links.js';
import { countIn, flagsIn } from '../read/signs.js';
import { allFields, fieldAt, type Sample, type Samples } from '../result.js';
import { linesOf } from '../text/lines.js';
import { guessSentences } from '../text/prose.js';
import { LAST_NAMES, MORE_NAMES, NEXT_LINK, NEXT_NAMES, PAGE_COUNT_NAMES, PREVIOUS_NAMES } from '../vocabularies.js';
import { guessTotal } from './total.js';

const SLOTS = ['next', 'hasMore', 'total'] as const;

type Shown = Omit<PagingModel, 'signs' | 'identity'>;

/** `isWhole` says that the large sample is the whole list. */
export function guessSigns(tool: Tool, model: Shown, samples: Samples, isWhole: boolean): Signs {
  const firstPages = [samples.partial, samples.usual, samples.large];
  const contents = firstPages.map((sample) => ({ ...contentOf(model, sample), size: sample.size }));
  const fieldSets = [
    ...firstPages.map((sample) => allFields(sample).filter(({ path }) => !model.layout.isWithinItems?.(path))),
    fieldsPromised(valueAt(tool.definition, 'outputSchema')),
  ];
  const itemSets = contents.map(({ items }) => items);
  const given = (slot: (typeof SLOTS)[number], guess: () => Place | undefined): Place | undefined => {
    const setting = tool.paging[slot];
    if (setting === undefined) return guess();
    return setting === '' ? undefined : givenPlace(setting, fieldSets.flat());
  };
  const next = given('next', () => model.position?.source ?? guessNext(model, fieldSets)?.value);
  const flag = given('hasMore', () => guessFlag(model, next, samples, fieldSets, isWhole));
  const isInverted =
    flag && [...LAST_NAMES.sure, ...LAST_NAMES.possible].includes(nameAt({ path: flag.path ?? [flag.label ?? ''] }));
  const sentences = guessSentences(tool, model, withoutLinesOfItems(model, contents, samples.large), isWhole);
  const wayOn = tool.paging.next === '' ? undefined : sentences.wayOn;
  const pageCount = styleOf(model) === 'page' ? named(fieldSets.flat(), PAGE_COUNT_NAMES)[0] : undefined;
  return {
    next,
    hasMore: flag && { isInverted, ...flag },
    total: given('total', () => guessTotal(model, { fieldSets, itemSets, isWhole })),
    pageCount: pageCount && { path: pageCount.path },
    sentences: { ...sentences, wayOn },
    statesNext: next !== undefined || wayOn !== undefined || contents.some((content) => content.next !== undefined),
    ignored: SLOTS.filter((slot) => tool.paging[slot] === ''),
  };
}

/** The end of a page's last item may pass for its frame. What a longer page has among its items tells nothing. */
function withoutLinesOfItems<T extends Content>({ layout }: Shown, pages: T[], large: Sample): T[] {
  if (!layout.linesOfItems) return pages;
  const amongItems = linesOf(large);
  for (const line of pages.at(-1)?.frame.split('\n') ?? []) amongItems[amongItems.indexOf(line)] = '';
  const known = new Set(amongItems);
  const isOfFrame = (line: string): boolean => !known.has(line);
  return pages.map((page) => ({ ...page, frame: page.frame.split('\n').filter(isOfFrame).join('\n') }));
}

/** The field with the next position or a link to it. An empty one with a merely possible name may be an echo. */
export function guessNext(inputs: Pick<Shown, 'position'>, fieldSets: Field[][]): Guess<Place> | undefined {
  const style = styleOf(inputs);
  const own = inputs.position?.name ?? '';
  const sure = [...NEXT_NAMES[style].sure, ...(own ? [`next${own}`, `nextpage${own}`] : [])];
  const possible = [...NEXT_NAMES[style].possible, ...(style === 'cursor' ? [own] : [])];
  const hasValue = ({ value }: Field): boolean =>
    style === 'offset' || style === 'page'
      ? Number.isInteger(value) || countIn(value) !== undefined
      : isNumber(value) || (typeof value === 'string' && value !== '' && !isLink(value) && !isLinkHeader(value));
  const isEmpty = ({ value }: Field): boolean => style !== 'none' && (value === null || value === '');
  const linksIn = (fields: Field[]): Field[] => {
    const links = fields.filter(({ value }) => isLink(value));
    return [
      ...bestNamed(links, NEXT_LINK),
      ...links.filter(({ path }) => path.slice(-2).join() === 'next,href'),
      ...fields.filter(({ value }) => isLinkHeader(value)),
    ];
  };
  const finders: [Guess<Place>['basis'], (fields: Field[]) => Field[]][] = [
    ['handed out', (fields) => named(fields.filter(hasValue), sure)],
    ['handed out', (fields) => named(fields.filter(hasValue), possible).filter(({ path }) => path.at(-2) === 'next')],
    ['name', (fields) => named(fields.filter(hasValue), possible)],
    ['handed out', linksIn],
    ['likely', (fields) => named(fields.filter(isEmpty), sure)],
  ];
  const guesses = finders.map(([basis, find]) => ({ basis, field: agreeing(fieldSets, find) }));
  const { basis, field } = guesses.find((guess) => guess.field) ?? {};
  return basis && field && { basis, value: { path: field.path } };
}

/** A flag with no sure name must be seen to turn on the last page. One with an unknown name must also be needed there. */
function guessFlag(
  model: Shown,
  next: Place | undefined,
  samples: Samples,
  fieldSets: Field[][],
  isWhole: boolean,
): Signs['hasMore'] {
  const sureNames = [...MORE_NAMES.sure, ...LAST_NAMES.sure];
  const isFlag = ({ value }: Field): boolean => typeof value === 'boolean' || value === null;
  const sure = agreeing(fieldSets, (fields) => named(fields.filter(isFlag), sureNames));
  const { partial, large } = samples;
  // Paging backward, the rest of the list lies on the previous page.
  const [backward] = named(allFields(partial), PREVIOUS_NAMES).filter(({ value }) => value === true);
  if (backward && model.position?.name === 'before' && sure?.value !== true) return { path: backward.path };
  if (sure) return { path: sure.path };
  const wordsOn = (sample: Sample): Field[] => flagsIn(contentOf(model, sample).frame);
  const [word] = named([...wordsOn(partial), ...wordsOn(large)], sureNames);
  if (word) return { label: word.path[0] };
  if (!isWhole || !model.position) return undefined;

  const turning = allFields(partial).filter(
    ({ path, value }) => typeof value === 'boolean' && fieldAt(large, path) === !value,
  );
  const [likely] = turning.filter((field) => (field.value ? MORE_NAMES : LAST_NAMES).possible.includes(nameAt(field)));
  const isNeeded = next?.path && !isKey(next) && Boolean(fieldAt(large, next.path)) && turning.length === 1;
  const flag = likely ?? (isNeeded ? turning[0] : undefined);
  return flag && { path: flag.path, isInverted: !flag.value };
}
