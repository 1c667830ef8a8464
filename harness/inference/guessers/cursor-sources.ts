import { isNumber, isObject, stringsIn, valueAt } from '../../common/json.js';
import { isClockValue, isTime, mayBe, mayBeNumber } from '../../schema/arguments.js';
import { type Field, fieldsOf, objectsIn } from '../../schema/document.js';
import { nameAt } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { contentOf, type PagingModel, type Place, type PositionSlot } from '../model.js';
import { captured, patternOf } from '../patterns.js';
import { allFields, fieldAt, type Samples } from '../result.js';
import { withAnyNumbers } from '../text/wrapping.js';
import { POSITION_NAMES } from '../vocabularies.js';
import { takesId } from './position.js';

/** Guesses where a result has the cursor for an argument, under no usual name. A new kind of place is one more of these. */
type SourceGuesser = (first: FirstPages, position: PositionSlot) => Place[];

export interface FirstPages {
  tool: Tool;
  model: PagingModel;
  samples: Samples;
}

const CLOCK_NAME = /time|date|request_?id|trace|took|elapsed|duration/i;
const ENDS_IN_AT = /(_a|[a-z]A)t$/;
const CLOCK_VALUE = /^\d{4}-\d\d-\d\d[T ]\d\d:/;
const ONWARD_NAME = /next|cursor|token|continu|last|after|marker/;
/** Each is tried in every free argument, so they are kept few. */
const MOST_SOURCES = 3;

const fitsType = (position: PositionSlot, value: unknown): boolean =>
  Array.isArray(value)
    ? position.types.includes('array') && value.length > 0
    : isNumber(value) || /^\d+$/.test(String(value))
      ? mayBe(position, 'string') || mayBeNumber(position)
      : typeof value === 'string' && mayBe(position, 'string');

/** A word, an object or an array that the query does not echo, and that the whole list lacks. */
const unexplainedFields: SourceGuesser = ({ tool, model, samples: { partial, large } }, position) => {
  const echoes = stringsIn(tool.args);
  const isShorter = contentOf(model, partial).items.length < contentOf(model, large).items.length;
  function isCandidate(field: Field): boolean {
    const { path, value } = field;
    const saysOnward = ONWARD_NAME.test(nameAt(field));
    if (isObject(value)) return position.types.includes('object') && path.length > 0;
    if (Array.isArray(value)) return position.types.includes('array') && saysOnward;
    const isClock =
      [CLOCK_NAME, ENDS_IN_AT].some((name) => name.test(path.at(-1) ?? '')) || CLOCK_VALUE.test(String(value));
    const isWord = typeof value === 'string' && /^\S+$/.test(value) && !echoes.includes(value) && !isClock;
    return (
      fitsType(position, value) &&
      (isWord || (saysOnward && value !== '')) &&
      !(isShorter && fieldAt(large, path) === value)
    );
  }
  const fields = [...allFields(partial, objectsIn).reverse(), ...allFields(partial)]
    .filter(({ path }) => !model.layout.isWithinItems?.(path))
    .filter(isCandidate);
  const rank = (field: Field): number =>
    Number(ONWARD_NAME.test(nameAt(field))) - Number(/prev|start|first/.test(nameAt(field)));
  return fields.sort((a, b) => rank(b) - rank(a)).map(({ path }) => ({ path }));
};

const TOKEN = String.raw`[\w=+/.:~%|@#$-]`;
const CONTEXT_CHARACTERS = 12;

/** A token in a sentence of any language. The words before it say where it is on the next page. */
const tokensInFrame: SourceGuesser = ({ model, samples: { partial, large } }, position) => {
  if (!mayBe(position, 'string') && !POSITION_NAMES.cursor.sure.includes(position.name)) return [];
  const words = contentOf(model, partial).frame.match(new RegExp(`${TOKEN}{1,2000}`, 'g')) ?? [];
  const isShorter = contentOf(model, partial).items.length < contentOf(model, large).items.length;
  const tokens = words
    .map((word) => word.replace(/[.:]$/, ''))
    .flatMap((word) => [word.replace(/^[a-z_]+[=:](?=[^=])/i, ''), word])
    .filter(
      (token) => (/\d/.test(token) && token.length > 3) || token.length >= 16 || /^\w*[a-z][A-Z]\w*=*$/.test(token),
    )
    .filter((token) => fitsType(position, token))
    .filter((token) => !isShorter || !large.text.includes(token));
  return [...new Set(tokens)].flatMap((token) => {
    const line = partial.text.slice(0, partial.text.lastIndexOf(token)).split('\n').at(-1) ?? '';
    const before = line === '' ? '^' : withAnyNumbers(line.slice(-CONTEXT_CHARACTERS)).replaceAll('/', '\\/');
    const pattern = `${before}(${TOKEN}+?)[.:]?(?!${TOKEN})`;
    return captured(patternOf(pattern), partial.text) === token ? [{ pattern }] : [];
  });
};

/** A cursor on each item, the item's id, or its field that the argument is named after or has the form of. */
const keysOfLastItem: SourceGuesser = ({ tool, model, samples: { partial } }, position) => {
  // Where the ids are 1, 2, 3, an offset that is off by one would pass for a key.
  const isNumbered = [...POSITION_NAMES.offset.sure, ...POSITION_NAMES.page.sure].includes(position.name);
  if (isNumbered && !takesId(position)) return [];
  const last = contentOf(model, partial).items.at(-1);
  const fields = fieldsOf(last).filter((field) => field.path.length <= 2 && fitsType(position, field.value));
  const isTold = (field: Field): boolean =>
    position.name.endsWith(nameAt(field)) ||
    new RegExp(String.raw`\b${nameAt(field)}\b`, 'i').test(position.description ?? '');
  const id = model.identity.path ?? fields.find((field) => takesId(position) && /id$/.test(nameAt(field)))?.path;
  const paths = [
    ...fields.filter((field) => /cursor|token/.test(nameAt(field))).map(({ path }) => path),
    ...(id && fitsType(position, valueAt(last, ...id)) && !isTime(position) ? [id] : []),
    ...fields.filter((field) => nameAt(field) !== '' && isTold(field)).map(({ path }) => path),
    ...fields
      .filter(({ value }) => Array.isArray(value) || ((isTime(position) || tool.paging.cursor) && isClockValue(value)))
      .map(({ path }) => path),
  ];
  return [...new Map(paths.map((itemPath) => [itemPath.join(), { itemPath }])).values()];
};

export const guessSources: SourceGuesser = (first, position) =>
  [unexplainedFields, tokensInFrame, keysOfLastItem].flatMap((guesser) =>
    guesser(first, position).slice(0, MOST_SOURCES),
  );
