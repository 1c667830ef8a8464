import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { seededRandom } from './random.js';
import * as results from './tool-results.js';
import { checkTool, inText } from './tool-servers.js';

const NAMES = {
  cursor: { usual: ['cursor', 'page_token', 'after'], odd: ['resume', 'handle', 'from_where'] },
  offset: { usual: ['offset', 'skip', 'start_index'], odd: ['beyond', 'drop', 'begin'] },
  page: { usual: ['page', 'pageNumber', 'page_index'], odd: ['sheet', 'screen', 'p'] },
  size: { usual: ['limit', 'per_page', 'maxResults'], odd: ['batch', 'howMany', 'n'] },
};
const WORDS = 'amber birch cedar Delta ember fjord Grove heath inlet jetty knoll larch marsh error page total'.split(
  ' ',
);
const FOREIGN_WORDS = ['café', 'naïve', '東京', 'Ωmega', '🙂', '𝒳ray'];
/** In chunks, each "item" of a spec stands for so many characters. */
const CHARACTERS_AN_ITEM = 20;

const oneOf = (values) => fc.noBias(fc.constantFrom(...values));
const indexIn = (values) => oneOf(values.keys());
const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const mostly = oneOf([true, true, true, false]);

export const isChunked = ({ form }) => form.startsWith('chunks');
const isJson = ({ form }) => form in results.JSON_FORMS;

const specs = fc.record({
  form: oneOf([...Object.keys({ ...results.JSON_FORMS, ...results.TEXT_FORMS }), 'chunks', 'chunks in JSON']),
  position: oneOf(['cursor', 'offset', 'page']),
  firstPage: oneOf([0, 1]),
  statesBounds: fc.boolean(),
  hasSize: mostly,
  names: oneOf(['usual', 'usual', 'odd']),
  name: between(0, 2),
  length: between(0, 120),
  size: between(3, 25),
  seed: between(1, 1e6),
  isForeign: fc.boolean(),
  countsCodePoints: fc.boolean(),
  statesTotal: fc.boolean(),
  tellsWayOn: mostly,
  tellsBelow: mostly,
  wording: indexIn(results.WAYS_ON),
  heading: indexIn(results.HEADINGS),
  count: indexIn(results.COUNTS),
  countsBelow: fc.boolean(),
  last: indexIn(results.LAST_PAGES),
  empty: indexIn(results.EMPTY_PAGES),
  footer: indexIn(results.FOOTERS),
  extras: fc.noBias(fc.subarray(['clock', 'side array', 'count', 'way back', 'filter', 'order'])),
  refusesInBody: oneOf([false, false, false, true]),
});

/** Leaves out the combinations that no tool could have. */
function possible(spec) {
  const position = isChunked(spec) && spec.position === 'page' ? 'offset' : spec.position;
  return {
    ...spec,
    position,
    hasSize: spec.hasSize || isChunked(spec),
    tellsWayOn: spec.tellsWayOn || position === 'cursor',
    refusesInBody: spec.refusesInBody && isJson(spec),
    extras: spec.extras.filter((extra) => extra !== 'order' || !isChunked(spec)),
  };
}

const asItems = ({ form }) => (isChunked({ form }) ? 'bullets' : form);

/** What a tool needs for each fault to be one that a caller could notice. */
const FAULTS = {
  'skips one': () => ({ hasSize: true }),
  // Under another name, that is a correct offset that counts from 1.
  'repeats one': (spec) => (possible(spec).position === 'offset' ? { names: 'usual' } : {}),
  'ignores the position': () => ({ names: 'usual' }),
  'ignores the size': () => ({ names: 'usual', hasSize: true }),
  'wrong sentence': (spec) => ({
    form: spec.form in results.TEXT_FORMS ? spec.form : 'table',
    position: spec.position === 'cursor' ? 'offset' : spec.position,
    tellsWayOn: true,
  }),
  'wrong total': (spec) => ({ form: asItems(spec), statesTotal: true }),
  'ends early': (spec) => ({ form: asItems(spec), statesTotal: true }),
  'loses a tie': (spec) => ({ form: isJson(spec) ? spec.form : 'structured', position: 'cursor', hasSize: true }),
  'wrong descending order': (spec) => ({ form: asItems(spec), extras: [...spec.extras, 'order'] }),
};

export const correctTools = specs.map(possible);

export const faultyTools = fc
  .tuple(specs, oneOf(Object.keys(FAULTS)))
  .map(([spec, fault]) =>
    possible({ ...spec, ...FAULTS[fault](spec), fault, length: Math.max(spec.length, 2 * spec.size + 3) }),
  );

/** The rows, or else the characters of the text as the tool counts them. */
export function contentOf(spec) {
  const random = seededRandom(spec.seed);
  const words = spec.isForeign ? [...WORDS, ...FOREIGN_WORDS] : WORDS;
  const word = () => words[random(words.length)];
  // Ties are looked for in four pages of the largest size, which is four times the usual one.
  const tie = spec.fault === 'loses a tie' ? 1 + random(Math.min(spec.length, 16 * spec.size) - 1) : -1;
  const rows = Array.from({ length: spec.length }, (_, n) => ({
    id: spec.seed % 2 ? n + 1 : `T-${(n * 7919 + spec.seed) % 10_007}`,
    title: `${word()} ${word()} ${((n * 37 + spec.seed) % 1009).toString(36)}`,
    state: random(3) ? 'open' : 'closed',
    created: 1000 + (n === tie ? n - 1 : n),
  }));
  if (!isChunked(spec)) return rows;
  const article = rows.map(({ title }) => `${title} ${word()}.${random(4) ? ' ' : '\n'}`).join('');
  return spec.countsCodePoints ? [...article] : article.split('');
}

function schemaOf(spec, argument, sizeArgument, usualSize) {
  const least = spec.position === 'page' ? spec.firstPage : 0;
  const bounds = (stated) => (spec.statesBounds ? stated : {});
  return {
    ...(spec.extras.includes('filter') && { label: { type: 'string' }, depth: { type: 'integer' } }),
    ...(spec.extras.includes('order') && { order: { type: 'string', enum: ['asc', 'desc'], default: 'asc' } }),
    [argument]: spec.position === 'cursor' ? { type: 'string' } : { type: 'integer', ...bounds({ minimum: least }) },
    ...(spec.hasSize && {
      [sizeArgument]: { type: 'integer', ...bounds({ minimum: 1, maximum: 4 * usualSize, default: usualSize }) },
    }),
  };
}

/** Turns the index of a row into the position that names it, and back. An invalid position gives -1. */
function positionsOf({ position, firstPage, seed }, length) {
  const wholeFrom = (least, value) => (Number.isSafeInteger(value) && value >= least ? value - least : -1);
  if (position === 'offset') return { write: (index) => index, read: (value) => wholeFrom(0, value) };
  if (position === 'page')
    return {
      write: (index, size) => index / size + firstPage,
      read: (value, size) => wholeFrom(firstPage, value) * size,
    };
  const issued = new Map();
  const write = (index) => {
    const cursor = createHash('sha256')
      .update(`${seed} ${length} ${index}`)
      .digest(seed % 3 ? 'base64url' : 'hex');
    issued.set(cursor.slice(0, 22), index);
    return cursor.slice(0, 22);
  };
  return { write, read: (value) => issued.get(value) ?? -1 };
}

/** Where a page that was asked to start at `start` really starts. */
function startUnder(fault, start, all, isDescending) {
  if (start === 0 || fault === 'ignores the position') return 0;
  if (fault === 'skips one' || (fault === 'wrong descending order' && isDescending)) return start + 1;
  if (fault === 'loses a tie' && all[start]?.created === all[start - 1].created) return start + 1;
  return fault === 'repeats one' ? start - 1 : start;
}

export function toolOf(spec) {
  const { fault, position } = spec;
  const content = contentOf(spec);
  const [argument, sizeArgument] = [position, 'size'].map((kind) => NAMES[kind][spec.names][spec.name]);
  const usualSize = spec.size * (isChunked(spec) ? CHARACTERS_AN_ITEM : 1);
  const { read, write } = positionsOf(spec, content.length);
  const render = isChunked(spec) ? results.inChunk : (results.JSON_FORMS[spec.form] ?? results.inProse);
  let tick = 0;

  function call(args) {
    const size = (fault !== 'ignores the size' && args[sizeArgument]) || usualSize;
    const asked = args[argument] === undefined ? 0 : read(args[argument], size);
    if (asked < 0)
      return spec.refusesInBody ? inText({ ok: false, error: 'bad_request' }) : { ...inText('Invalid'), isError: true };
    const matching = args.label === undefined ? content : [];
    const ordered = args.order === 'desc' ? matching.toReversed() : matching;
    const all = fault === 'ends early' ? ordered.slice(0, -2) : ordered;
    const start = startUnder(fault, asked, all, args.order === 'desc');
    const following = position === 'cursor' ? start + size : asked + size;
    const total = ordered.length + (fault === 'wrong total' ? 3 : 0);
    const page = {
      argument,
      rows: all.slice(start, start + size),
      start: asked,
      total,
      number: Math.floor(asked / size) + 1,
      pages: Math.ceil(total / size),
      next: start + size < all.length ? write(fault === 'wrong sentence' ? size : following, size) : undefined,
      previous: asked >= size ? write(asked - size, size) : undefined,
    };
    return render(page, spec, tick++);
  }
  return { properties: schemaOf(spec, argument, sizeArgument, usualSize), call };
}

export function checkGenerated(spec) {
  const { properties, call } = toolOf(spec);
  return checkTool(properties, call, { seed: spec.seed });
}
