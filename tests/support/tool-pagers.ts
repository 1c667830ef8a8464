import fc from 'fast-check';
import { seededRandom } from './random.js';
import { isKey, POSITIONS } from './tool-positions.js';
import * as results from './tool-results.js';
import { SCHEMA_STYLES } from './tool-schemas.js';
import { checkTool, inText } from './tool-servers.js';

const SIZE_NAMES = {
  usual: ['limit', 'per_page', 'maxResults'],
  likely: ['count', 'size', 'top'],
  odd: ['batch', 'howMany', 'n'],
  range: ['end_line', 'to_line', 'endLine'],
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
  form: oneOf([
    ...Object.keys({ ...results.JSON_FORMS, ...results.TEXT_FORMS }),
    ...Object.keys(results.JSON_FORMS),
    'XML',
    'chunks',
    'chunks in JSON',
    'chunks in base64',
  ]),
  holder: oneOf(['array', 'array', ...results.HOLDER_NAMES]),
  position: oneOf(['cursor', 'offset', 'page', 'cursor', 'offset', ...Object.keys(POSITIONS)]),
  schema: oneOf(['plain', 'plain', 'plain', ...Object.keys(SCHEMA_STYLES)]),
  firstPage: oneOf([0, 1]),
  statesBounds: fc.boolean(),
  hasSize: mostly,
  names: oneOf(['usual', 'usual', 'likely', 'odd']),
  name: between(0, 2),
  length: between(0, 120),
  size: between(3, 25),
  window: oneOf([undefined, undefined, undefined, undefined, 'schema', 'refusal']),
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
  extras: fc.noBias(fc.subarray(['clock', 'side array', 'count', 'way back', 'filter', 'order', 'reverse'])),
  refusesInBody: oneOf([false, false, false, true]),
});

const SHOWS_IDS = ['nested bullets', 'table', 'sections', 'labelled paragraphs', 'records of bullets', 'XML'];
/** Where a result can be read no further. */
export const WINDOW = 60;

function possiblePosition(spec) {
  const { position, form } = spec;
  if (isChunked(spec)) return position === 'cursor' ? position : 'offset';
  const needsJson = position === 'object' || position === 'cursor on each item';
  return isJson(spec) || (!needsJson && (!isKey(spec) || SHOWS_IDS.includes(form))) ? position : 'cursor';
}

/** Leaves out the combinations that no tool could have. */
function possible(drawn) {
  const spec = { ...drawn, position: possiblePosition(drawn) };
  const { position, schema, wording } = spec;
  const hasSize = spec.hasSize || isChunked(spec) || position === 'range';
  const isWindowed = position === 'offset' && hasSize && !isChunked(spec) && spec.length > WINDOW && !spec.fault;
  const isOddSchema =
    (/sizes/.test(schema) && (position === 'range' || isChunked(spec))) ||
    (/cursor first/.test(schema) && (position !== 'cursor' || spec.names !== 'usual')) ||
    // Nothing could tell such a string from any other.
    (schema === 'numbers as strings' && (spec.names === 'odd' || isKey(spec) || position === 'range'));
  return {
    ...spec,
    hasSize,
    schema: isOddSchema ? 'plain' : schema,
    size: schema === 'even sizes' ? spec.size + (spec.size % 2) : spec.size,
    holder:
      isJson(spec) && !isKey(spec) && (hasSize || spec.names === 'usual' || !/groups|two/.test(spec.holder))
        ? spec.holder
        : 'array',
    // A tool that tells the way on must serve it, so its window is in its schema.
    window:
      isWindowed && !/numbers/.test(schema)
        ? spec.window && (spec.tellsWayOn || isJson(spec) ? 'schema' : spec.window)
        : undefined,
    wording: results.FOREIGN_WORDINGS.includes(wording) && (position !== 'cursor' || isChunked(spec)) ? 0 : wording,
    tellsWayOn: position === 'cursor' || (spec.tellsWayOn && !isKey(spec)),
    refusesInBody: spec.refusesInBody && isJson(spec),
    extras: spec.extras.filter(
      (extra) => !(/order|reverse/.test(extra) && isChunked(spec)) && !(extra === 'way back' && isKey(spec)),
    ),
  };
}

const asItems = ({ form }) => (isChunked({ form }) ? 'bullets' : form);
const basicPosition = (spec) => (['offset', 'page'].includes(spec.position) ? spec.position : 'cursor');
const asJson = (spec) => (isJson(spec) ? spec.form : 'structured');

/** What a tool needs for each fault to be one that a caller could notice. */
const FAULTS = {
  'skips one': () => ({ hasSize: true }),
  // Under another name, that is a correct offset that counts from 1, or a key that includes its item.
  'repeats one': (spec) => ({
    position: basicPosition(spec),
    ...(possible(spec).position === 'offset' && { names: 'usual', name: spec.name % 2 }),
  }),
  'ignores the position': (spec) => ({ position: basicPosition(spec), names: 'usual', hasSize: true }),
  'ignores the size': (spec) => ({ position: basicPosition(spec), names: 'usual', hasSize: true }),
  'wrong sentence': (spec) => ({
    form: spec.form in results.TEXT_FORMS ? spec.form : 'table',
    position: spec.position === 'page' ? 'page' : 'offset',
    tellsWayOn: true,
  }),
  'wrong total': (spec) => ({ form: asItems(spec), statesTotal: true }),
  'ends early': (spec) => ({ form: asItems(spec), statesTotal: true }),
  'loses a tie': (spec) => ({
    form: asJson(spec),
    holder: 'array',
    position: 'cursor',
    hasSize: true,
    schema: 'plain',
  }),
  'wrong descending order': (spec) => ({ form: asItems(spec), extras: [...spec.extras, 'order'] }),
  'sorts after the cut': (spec) => ({ form: asItems(spec), holder: 'array', position: 'offset', hasSize: true }),
  'doubles the offset': () => ({ position: 'offset', names: 'usual', hasSize: true }),
  'finds nothing far on': (spec) => ({ form: asJson(spec), holder: 'array', position: 'offset', statesTotal: true }),
  'breaks its output schema': () => ({ form: 'structured', position: 'cursor', wording: 0 }),
};

export const correctTools = specs.map(possible);

export const faultyTools = fc
  .tuple(specs, oneOf(Object.keys(FAULTS)))
  .map(([spec, fault]) =>
    possible({ ...spec, ...FAULTS[fault](spec), fault, length: Math.max(spec.length, 2 * spec.size + 5) }),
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
    shelf: `shelf-${n >> 2}`,
    created: 1000 + (n === tie ? n - 1 : n),
  }));
  if (!isChunked(spec)) return rows;
  const article = rows.map(({ title }) => `${title} ${word()}.${random(4) ? ' ' : '\n'}`).join('');
  if (spec.form === 'chunks in base64') return [...Buffer.from(article)];
  return spec.countsCodePoints ? [...article] : article.split('');
}

function propertiesOf(spec, position, { argument, size, usual }) {
  const bounds =
    spec.statesBounds && spec.position !== 'range' ? { minimum: 1, maximum: 4 * usual, default: usual } : {};
  return {
    ...(spec.extras.includes('filter') && { label: { type: 'string' }, depth: { type: 'integer' } }),
    ...(spec.extras.includes('order') && { order: { type: 'string', enum: ['asc', 'desc'], default: 'asc' } }),
    ...(spec.extras.includes('reverse') && { reverse: { type: ['boolean', 'null'] } }),
    [argument]: { ...position.rule, ...(spec.window === 'schema' && { maximum: WINDOW - 1 }) },
    ...(size && { [size]: { type: 'integer', ...bounds } }),
  };
}

/** Where a page that was asked to start at `start` really starts. */
function startUnder(fault, start, all, isDescending) {
  if (start === 0 || fault === 'ignores the position') return 0;
  if (fault === 'skips one' || (fault === 'wrong descending order' && isDescending)) return start + 1;
  if (fault === 'loses a tie' && all[start]?.created === all[start - 1].created) return start + 1;
  if (fault === 'doubles the offset') return 2 * start;
  return fault === 'repeats one' ? start - 1 : start;
}

function namesOf(spec) {
  const own = POSITIONS[spec.position];
  const argument = (own[spec.names] ?? own.usual)[spec.name];
  return {
    argument,
    cursor: spec.position === 'cursor' && argument,
    size: spec.hasSize && SIZE_NAMES[spec.position === 'range' ? 'range' : spec.names][spec.name],
    usual: spec.size * (isChunked(spec) ? CHARACTERS_AN_ITEM : 1),
  };
}

function rowsOn(spec, all, start, size, { write }) {
  const rows = all.slice(start, start + size);
  if (spec.fault === 'sorts after the cut') rows.sort((a, b) => (a.title < b.title ? -1 : 1));
  if (spec.position === 'cursor on each item') return rows.map((row, n) => ({ ...row, cursor: write(start + n + 1) }));
  return spec.position === 'back in time' ? rows.reverse() : rows;
}

export function toolOf(spec) {
  const { fault } = spec;
  const content = contentOf(spec);
  const names = namesOf(spec);
  const position = POSITIONS[spec.position].make(spec);
  const style = SCHEMA_STYLES[spec.schema ?? 'plain'](propertiesOf(spec, position, names), names);
  const render = isChunked(spec)
    ? results.inChunk
    : spec.form === 'XML'
      ? results.inXml
      : (results.JSON_FORMS[spec.form] ?? results.inProse);
  let tick = 0;

  function pageFor(args) {
    const isDescending = args.order === 'desc' || args.reverse === true;
    const matching = args.label === undefined ? content : [];
    const ordered = isDescending ? matching.toReversed() : matching;
    const all = fault === 'ends early' ? ordered.slice(0, -2) : ordered;
    const given = fault === 'ignores the size' ? undefined : args[names.size];
    const at = args[names.argument];
    const asked = at === undefined ? 0 : position.read(at, given || names.usual, all);
    const size = spec.position === 'range' && given !== undefined ? given - asked : given || names.usual;
    if (asked < 0 || size < 1 || (spec.window === 'schema' && asked >= WINDOW)) throw new RangeError('Invalid');
    if (spec.window === 'refusal' && asked >= WINDOW)
      throw new RangeError(`Only the first ${WINDOW} results can be read`);

    const start = startUnder(fault, asked, all, isDescending);
    const reach = ['offset', 'page', 'range'].includes(spec.position) ? asked + size : start + size;
    const following = spec.window ? Math.min(reach, WINDOW) : reach;
    const total = ordered.length + ({ 'wrong total': 3, 'finds nothing far on': 750_000 }[fault] ?? 0);
    const hasMore = (spec.window ? following : start + size) < all.length;
    return {
      argument: names.argument,
      rows: rowsOn(spec, spec.window ? all.slice(0, WINDOW) : all, start, size, position),
      start: asked,
      total: fault === 'finds nothing far on' && start >= all.length ? 0 : total,
      number: Math.floor(asked / size) + 1,
      pages: Math.ceil(total / size),
      hasMore,
      next: hasMore ? position.write(fault === 'wrong sentence' ? size : following, size, all) : undefined,
      previous: asked >= size ? position.write(asked - size, size, all) : undefined,
    };
  }

  function call(args) {
    try {
      return render(pageFor(style.plain?.(args) ?? args), spec, tick++);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return spec.refusesInBody
        ? inText({ ok: false, error: error.message })
        : { ...inText(error.message), isError: true };
    }
  }
  const cursorType = fault === 'breaks its output schema' ? 'string' : ['string', 'null'];
  const outputSchema =
    spec.form === 'structured' && spec.wording === 0
      ? { type: 'object', properties: { nextCursor: { type: cursorType } } }
      : undefined;
  return { definition: { inputSchema: style.schema, outputSchema }, call };
}

export function checkGenerated(spec) {
  const { definition, call } = toolOf(spec);
  return checkTool({}, call, { seed: spec.seed, definition });
}
