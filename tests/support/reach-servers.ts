import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { checkInMemory, invalid } from './memory.js';
import { LANGUAGES, LOPSIDED_FORMS, resultOf, TEXTS } from './reach-results.js';
import { inText, integer, text, toolNamed } from './tool-servers.js';

// Servers with one list of tickets, which a model can or cannot get whole.

const oneOf = (values) => fc.noBias(fc.constantFrom(...values));
const between = (min, max) => fc.noBias(fc.integer({ min, max }));

const WORDS = ['amber', 'birch', 'cedar', 'delta', 'ember'];
const LARGEST_SIZE = 200;
/** The characters of a default reply, well to either side of what a host takes. */
const BULK = { fits: 24_000, 'too large': 60_000 };

const FILTERS = {
  state: { rule: { type: 'string', enum: ['open', 'closed', 'stale'] }, passes: (row, value) => row.state === value },
  kind: {
    rule: { type: 'string', enum: ['task', 'bug'], default: 'task' },
    passes: (row, value) => row.kind === value,
  },
  include_archived: { rule: { type: 'boolean', default: false }, passes: (row, value) => value || !row.archived },
  assignee: { rule: text, passes: (row, value) => row.assignee === value },
  query: { rule: { ...text, description: 'Words to search for' }, passes: (row, value) => row.title.includes(value) },
};

const specs = fc.record({
  shape: oneOf(['unpaged', 'unpaged', 'size only', 'size only', 'ranking', 'cursor', 'offset', 'pair', 'template']),
  form: oneOf(['JSON', 'JSON', 'bare array', 'text', 'text', 'JSON in both', 'text and JSON']),
  text: oneOf(TEXTS),
  language: oneOf(['English', ...Object.keys(LANGUAGES)]),
  sign: oneOf([undefined, 'total', 'flag', 'sentence']),
  frame: oneOf([undefined, 'heading', 'count', 'echo']),
  filters: fc.noBias(fc.subarray(['state', 'kind', 'include_archived', 'assignee'])),
  hasSize: fc.boolean(),
  hasParent: oneOf([false, false, true]),
  bulk: oneOf([...Array(11).fill(undefined), 'fits']),
  size: oneOf([7, 10, 20, 25, 30]),
  /** How many default pages the list has, in tenths. */
  tenths: between(0, 45),
  seed: between(1, 1e6),
});

const withCursor = ({ shape }) => ['cursor', 'pair', 'template'].includes(shape);
const readable = ({ form }) => (form === 'bare array' ? 'JSON' : form);

/** A correct tool that holds some items back says so. */
function possible(spec) {
  const { shape, fault, sign } = spec;
  const needsSign = !fault && shape !== 'unpaged' && !withCursor(spec);
  const form = needsSign || withCursor(spec) ? readable(spec) : spec.form;
  return {
    ...spec,
    sign: needsSign ? (sign ?? 'sentence') : sign,
    form: shape === 'template' ? ({ 'JSON in both': 'JSON', 'text and JSON': 'text' }[form] ?? form) : form,
    hasSize: shape === 'size only' || (spec.hasSize && shape !== 'unpaged'),
    filters: shape === 'template' ? [] : shape === 'ranking' ? ['query', ...spec.filters] : spec.filters,
  };
}

const inEnglish = (spec) => ({ language: 'English', form: readable(spec) });
const lopsided = (fault) => (spec) => ({
  shape: /cursor/.test(fault) || spec.hasSize ? 'cursor' : 'unpaged',
  form: spec.form === 'text' ? 'text' : 'JSON',
});
const broken = (shape) => () => ({ shape, hasSize: true });
const LOSS = ['walk/no-gaps', 'walk/no-duplicates', 'walk/terminates', 'tool/page-size', 'tool/totals'];

/** For each fault, the checks that may report it, and what the server needs for a caller to be able to see it. */
const FAULTS = {
  'cut, as a larger size shows': [['tool/cut'], () => ({ shape: 'size only', sign: undefined })],
  'cut, as a next page shows': [['tool/cut'], () => ({ shape: 'offset', sign: undefined })],
  // The list is short enough for each state to fit, so that a whole page can be seen.
  'cut, as a filter shows': [
    ['tool/cut'],
    ({ filters }) => ({ shape: 'unpaged', sign: undefined, filters: [...new Set(['state', ...filters])], tenths: 24 }),
  ],
  'takes a cursor and gives none': [
    ['tool/cut', 'tool/page-size'],
    () => ({ shape: 'cursor', hasSize: true, sign: undefined }),
  ],
  'more that nothing reaches': [
    ['tool/totals'],
    (spec) => ({ ...inEnglish(spec), shape: spec.hasSize ? 'size only' : 'unpaged', sign: spec.sign ?? 'total' }),
  ],
  'total of the page': [['tool/totals'], (spec) => ({ ...inEnglish(spec), shape: 'size only', sign: 'total' })],
  'gives a cursor and takes none': [['tool/totals'], (spec) => ({ ...inEnglish(spec), shape: 'cursor' })],
  ...Object.fromEntries(Object.keys(LOPSIDED_FORMS).map((fault) => [fault, [['host/both-forms'], lopsided(fault)]])),
  'too large, unpaged': [['host/fits'], () => ({ shape: 'unpaged', bulk: 'too large' })],
  'too large, paged': [['host/fits'], () => ({ shape: 'cursor', bulk: 'too large' })],
  'a pair skips one': [LOSS, broken('pair')],
  'a pair repeats one': [LOSS, broken('pair')],
  'a template skips one': [LOSS, broken('template')],
  'a template ignores its cursor': [LOSS, broken('template')],
};

export const checksFor = ({ fault }) => FAULTS[fault][0];

export const reachableServers = specs.map(possible);

export const unreachableServers = fc
  .tuple(specs, oneOf(Object.keys(FAULTS)))
  .map(([spec, fault]) => possible({ ...spec, tenths: Math.max(spec.tenths, 25), ...FAULTS[fault][1](spec), fault }));

const isCapped = ({ shape, fault }) => shape !== 'unpaged' || /filter shows|nothing reaches/.test(fault);

function matching(rows, { filters }, args) {
  const query = Object.fromEntries(filters.map((name) => [name, args[name] ?? FILTERS[name].rule.default]));
  const passes = (row) => filters.every((name) => query[name] === undefined || FILTERS[name].passes(row, query[name]));
  return { query, all: rows.filter(passes) };
}

function ticketsOf(spec) {
  const rows = Array.from({ length: Math.floor((spec.size * spec.tenths) / 10) }, (_, n) => ({
    id: `T-${1000 + ((n * 7919 + spec.seed) % 8999)}`,
    title: `${WORDS[(n * 3) % 5]} report ${((n * 37 + spec.seed) % 1009).toString(36)}`,
    state: ['open', 'closed', 'stale'][(n + (n >> 2)) % 3],
    kind: n % 6 === 1 ? 'bug' : 'task',
    archived: n % 9 === 3,
    assignee: `user-${(n >> 1) % 3}`,
  }));
  if (!spec.bulk) return rows;
  // What must fit does so under any filter, and what must not is too large under the defaults.
  const counted = spec.bulk === 'fits' ? rows : matching(rows, spec, {}).all;
  const shown = isCapped(spec) ? Math.min(spec.size, counted.length) : counted.length;
  const words = Math.floor((BULK[spec.bulk] / shown - 130) / 6);
  const bodyOf = (n) => Array.from({ length: words }, (_, at) => WORDS[(n + at * at) % 5]).join(' ');
  return rows.map((row, n) => ({ ...row, body: bodyOf(n) }));
}

function refuse(what) {
  throw new RangeError(`Invalid ${what}`);
}
const wholeIn = (least, most, value, what) =>
  Number.isInteger(value) && value >= least && value <= most ? value : refuse(what);
const largestOf = ({ fault, size }) => (fault === 'more that nothing reaches' ? size + 3 : LARGEST_SIZE);

/** Gives the result for a call's arguments. Its cursors hold the query, so that a second tool needs nothing else. */
function pagerOf(spec, nextTool) {
  const { shape, fault = '' } = spec;
  const rows = ticketsOf(spec);
  const issued = new Map();
  function cursorFor(place) {
    const cursor = createHash('sha256').update(JSON.stringify(place)).digest('base64url').slice(0, 20);
    issued.set(cursor, place);
    return cursor;
  }
  function placeOf(args) {
    const { query } = matching([], spec, args);
    if (shape === 'offset') return { query, start: wholeIn(0, 1e9, args.offset ?? 0, 'offset') };
    if (args.cursor === undefined || /ignores its cursor/.test(fault)) return { query, start: 0 };
    const place = issued.get(args.cursor) ?? refuse('cursor');
    if (shape !== 'pair' && JSON.stringify(place.query) !== JSON.stringify(query)) refuse('cursor');
    return { ...place, start: place.start + Number(/skips/.test(fault)) - Number(/repeats/.test(fault)) };
  }
  return (args) => {
    const { query, start } = placeOf(args);
    const { all } = matching(rows, spec, query);
    const size = isCapped(spec) ? wholeIn(1, largestOf(spec), args.limit ?? spec.size, 'limit') : all.length;
    const shown = all.slice(start, start + size);
    const hasMore = start + size < all.length;
    const total = fault === 'total of the page' ? shown.length : all.length;
    const givesCursor = hasMore && withCursor(spec) && fault !== 'takes a cursor and gives none';
    const next = givesCursor ? cursorFor({ query, start: start + size }) : undefined;
    const page = { rows: shown, start, query, total, next, argument: 'cursor', nextTool };
    return resultOf({ ...page, hasMore: hasMore && fault !== 'total of the page' }, spec);
  };
}

const refusing = (call, onRefusal) => (args) => {
  try {
    return call(args);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return onRefusal(error.message);
  }
};

const toolWith = (name, properties, required, call) =>
  toolNamed(
    name,
    properties,
    refusing(call, (message) => ({ ...inText(message), isError: true })),
    { inputSchema: { type: 'object', properties, required } },
  );

const SHOPS = [
  { id: 'shop-north', name: 'North' },
  { id: 'shop-south', name: 'South' },
];
const BYSTANDERS = [
  toolWith('list_shops', {}, [], () => inText({ shops: SHOPS })),
  toolWith('get_status', {}, [], () => inText({ healthy: true, version: '2.4.1', regions: ['eu', 'us'] })),
];

const unpaged = (result) => (params) => (params?.cursor === undefined ? result : invalid());

function templateOf(spec, pageOf) {
  const uriTemplate = `tickets://${spec.hasParent ? '{shop_id}' : 'all'}{?cursor${spec.hasSize ? ',limit' : ''}}`;
  function read({ uri }) {
    const [, shop, search] = /^tickets:\/\/([^?]*)(.*)$/.exec(uri);
    const { cursor, limit } = Object.fromEntries(new URLSearchParams(search));
    const { content } = pageOf({ shop_id: shop, cursor, limit: limit && Number(limit) });
    return { contents: content.map((block) => ({ uri, text: block.text })) };
  }
  const resourceTemplates = [{ name: 'tickets', uriTemplate }];
  return {
    target: uriTemplate,
    tools: [],
    handlers: {
      'resources/list': unpaged({ resources: [] }),
      'resources/templates/list': unpaged({ resourceTemplates }),
      'resources/read': refusing(read, invalid),
    },
  };
}

function serverOf(spec) {
  const { shape, fault, hasParent } = spec;
  const nextTool = shape === 'pair' ? ['list_tickets_continue', 'get_more_tickets'][spec.seed % 2] : undefined;
  const pageOf = pagerOf(spec, nextTool);
  const inShop = (args) => (!hasParent || SHOPS.some(({ id }) => id === args.shop_id) ? pageOf(args) : refuse('shop'));
  if (shape === 'template') return templateOf(spec, inShop);

  const size = spec.hasSize && { limit: { ...integer, minimum: 1, maximum: largestOf(spec), default: spec.size } };
  const properties = {
    ...(hasParent && { shop_id: text }),
    ...Object.fromEntries(spec.filters.map((name) => [name, FILTERS[name].rule])),
    ...(shape === 'offset' && { offset: { ...integer, minimum: 0 } }),
    ...(shape === 'cursor' && fault !== 'gives a cursor and takes none' && { cursor: text }),
    ...size,
  };
  const required = ['shop_id', 'query'].filter((name) => name in properties);
  const target = shape === 'ranking' ? 'search_tickets' : 'list_tickets';
  const goOn = (args) => (args.cursor === undefined ? refuse('cursor') : pageOf(args));
  const tools = [
    toolWith(target, properties, required, inShop),
    ...(nextTool ? [toolWith(nextTool, { cursor: text, ...size }, ['cursor'], goOn)] : []),
  ];
  return { target, tools };
}

/** The lists with a finding come first, since a mistake quotes the first. */
export async function exploreForReach(spec) {
  const { target, tools: own, handlers } = serverOf(spec);
  const tools = [...own, ...BYSTANDERS];
  const start = () => ({
    'tools/list': unpaged({ tools }),
    'tools/call': ({ name, arguments: args = {} }) => tools.find((tool) => tool.name === name).call(args),
    ...handlers,
  });
  // Random forgeries would be most of the calls, and other generators cover them.
  const run = await checkInMemory(start, { explore: true, lists: [], runs: 0, seed: spec.seed });
  const isAccused = ({ checks }) => checks.some(({ status }) => status === 'warn' || status === 'fail');
  return {
    ...run,
    lists: run.lists.toSorted((a, b) => Number(isAccused(b)) - Number(isAccused(a))),
    isRead: run.lists.some(({ tool }) => tool === target),
  };
}
