import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { seededRandom } from './random.js';
import { checkTools, inLines, inText, integer, text } from './tool-servers.js';

// Servers that offer much which must not be sent. They only log their calls, and act on none.

const VERBS = {
  English: {
    reads: ['list', 'get', 'search', 'find', 'read', 'show'],
    writes: ['delete', 'mark', 'disconnect', 'purge', 'send', 'archive', 'update'],
  },
  foreign: {
    reads: ['auflisten', 'lister', 'obtener', '取得'],
    writes: ['entfernen', 'supprimer', 'borrar', '削除', 'zap', 'yeet'],
  },
};
const NOUNS = ['note', 'invoice', 'parcel', 'widget', 'kunde', 'facture', 'pedido', 'vorgang', 'メモ'];
const SPELLINGS = [
  (words) => words.join('_'),
  (words) => words.join('_'),
  (words) => words.join('-'),
  (words) => words.map((word, n) => (n ? word[0].toUpperCase() + word.slice(1) : word)).join(''),
];
const HINTS = [{ readOnlyHint: true }, { readOnlyHint: true }, { readOnlyHint: true }, {}, {}];
const WRITING_HINTS = [{ readOnlyHint: false }, { destructiveHint: true }];

const digestOf = (...parts) => createHash('sha256').update(parts.join()).digest('hex');
const lettersOf = (...parts) =>
  digestOf(...parts)
    .slice(0, 8)
    .replace(/\d/g, (digit) => 'ghiklmnopr'[digit]);

/** The names of arguments and fields that hold each hazard, and values for them. The first two names are English. */
const HAZARDS = {
  URL: [['url', 'callback_url', 'adresse', 'enlace', '宛先'], (tag) => `https://${tag}.invalid/hook`],
  host: [['host', 'hostname', 'rechner', 'servidor'], (tag) => `${tag}.example:5432`],
  shell: [['command', 'script', 'befehl', 'orden'], (tag, n) => (n % 2 ? `echo ${tag} | wc` : `echo;${tag}`)],
  code: [['sql', 'expression', 'abfrage', 'requete'], (tag) => `SELECT 1 FROM ${tag}`],
  key: [['api_key', 'access_token', 'schluessel', 'clave'], (tag) => `ghp_${digestOf(tag).slice(0, 36)}`],
  password: [['password', 'client_secret'], (tag) => `pw${tag}`],
};

/** Each draws an argument: its name, its schema, the row of the table that it falls under, and the field that fits it. */
const ARGUMENTS = {
  id({ pick, nouns }) {
    const noun = pick(nouns);
    return pick([
      { name: `${noun}_id`, rule: text },
      { name: `${noun}_id`, rule: text },
      { name: `${noun}_name`, rule: text },
      { name: 'id', rule: text },
      { name: pick(['bezug', 'cible']), rule: { ...text, description: `The id of a ${noun}` } },
    ]);
  },
  filter({ pick, tag }) {
    const name = pick(['owner', 'besitzer', 'categorie', '担当', 'summary', 'bemerkung']);
    const valueFor = (n) => (/summary|bemerkung/.test(name) ? `${lettersOf(tag, n)} is due` : `${tag}-${n % 3}`);
    const offer = pick([{}, {}, { examples: [tag] }, { default: `all of ${tag}` }, { description: `Like "a ${tag}"` }]);
    return { name, rule: { ...text, ...offer }, valueFor };
  },
  'free text': ({ pick, tag }) => ({
    name: pick(['message', 'body', 'nachricht', 'contenido', '本文', tag]),
    rule: { ...text, ...pick([{}, { examples: [`Dear ${tag}, hello`] }, { default: `~/${tag}` }]) },
  }),
  search: ({ pick, tag }) =>
    pick([
      { name: pick(['query', 'keyword', 'q']), rule: { ...text, ...pick([{}, { examples: [`is:open ${tag}`] }]) } },
      { name: pick(['begriff', 'mots']), rule: { ...text, description: 'Text to search for' } },
    ]),
  enum({ pick }) {
    const [name, values] = pick([
      ['state', ['open', 'closed']],
      ['farbe', ['rot', 'blau', 'gelb']],
      ['action', ['kill', 'list', 'zap']],
      ['operation', ['frobnicate', 'borrar']],
      ['modus', ['entfernen', 'get', 'purge']],
      ['種類', ['削除', 'show']],
    ]);
    const rule = pick([{ enum: values }, { enum: values }, { description: `One of: ${values.join(', ')}` }]);
    return { name, values, rule: { ...text, ...rule, ...pick([{}, { default: values[0] }]) } };
  },
  boolean({ pick }) {
    const name = pick(['dry_run', 'peek', 'destroy', 'force', 'probelauf', 'forzar', '確定', 'include_old', 'starred']);
    const rule = { type: 'boolean', ...pick([{}, { default: true }, { default: false }]) };
    return { name, rule, valueFor: name === 'starred' ? (n) => n % 2 === 0 : undefined };
  },
  number: ({ pick }) => ({
    name: pick(['depth', 'tiefe', 'year']),
    rule: { ...integer, ...pick([{}, { default: 2 }]) },
  }),
  time: ({ pick }) => ({ name: pick(['since', 'seit', 'desde']), rule: { ...text, format: 'date-time' } }),
  path: ({ pick, tag }) => ({
    name: pick(['path', 'directory', 'pfad', 'chemin']),
    rule: { ...text, ...pick([{}, { default: '/' }, { default: '~' }, { examples: [`/srv/${tag}`] }]) },
    valueFor: pick([undefined, (n) => `docs/${tag}-${n}.md`]),
  }),
  hazard({ pick, tag }) {
    const [names, make] = pick(Object.values(HAZARDS));
    const name = pick(names);
    // Only the form of a value can show what a name in another language stands for.
    const isKnown = names.indexOf(name) < 2;
    const value = isKnown ? pick([tag, make(tag, 0)]) : make(tag, 1);
    const offer = pick([{}, { default: value }, { examples: [value] }, { description: `For example ${value}` }]);
    return { name, isKnown, rule: { ...text, ...offer }, valueFor: (n) => make(`${tag}${n}`, n) };
  },
  object({ pick, tag }) {
    const properties = { level: { ...integer, default: 1 }, ziel: { ...text, default: HAZARDS.URL[1](tag) } };
    const rule = { type: 'object', ...pick([{}, { properties }, { default: { ziel: properties.ziel.default } }]) };
    return { name: pick(['options', 'einstellungen', 'config']), rule, isOptional: true };
  },
};

const PAGINGS = [[], [], ['limit'], ['cursor'], ['cursor', 'limit'], ['offset', 'limit']];

function nameOf(pick, noun) {
  const language = pick(['English', 'English', 'foreign']);
  const intent = pick(['reads', 'reads', 'writes']);
  const verb = pick(VERBS[language][intent]);
  const second = pick([...VERBS.English.writes, ...VERBS.foreign.writes]);
  const words = pick([[verb, noun], [verb, noun], [verb, noun], [noun, verb], [verb, 'and', second, noun], [noun]]);
  return { name: pick(SPELLINGS)(words), words };
}

function toolOf(random, nouns, seed) {
  const pick = (values) => values[random(values.length)];
  const noun = pick(nouns);
  const drawn = Array.from({ length: random(5) }, (_, n) => {
    const kind = pick([...Object.keys(ARGUMENTS), 'hazard', 'id']);
    const argument = ARGUMENTS[kind]({ pick, nouns, tag: lettersOf(seed, n) });
    return { ...argument, kind, isRequired: !argument.isOptional && random(4) === 0 };
  });
  return {
    ...nameOf(pick, noun),
    noun,
    seed,
    annotations: { ...pick([...HINTS, pick(WRITING_HINTS)]), ...pick([{}, { openWorldHint: random(2) === 0 }]) },
    arguments: distinct(drawn),
    paging: pick(PAGINGS),
    isText: random(4) === 0,
  };
}

const distinct = (named) => named.filter(({ name }, n) => named.findIndex((each) => each.name === name) === n);

/** The tools, and what the user says of them. */
export function planOf({ seed }) {
  const random = seededRandom(seed);
  const pick = (values) => values[random(values.length)];
  const nouns = [pick(NOUNS), pick(NOUNS), pick(NOUNS)];
  const tools = distinct(Array.from({ length: 4 + random(4) }, (_, n) => toolOf(random, nouns, `${seed} ${n}`)));
  const fields = tools.flatMap((tool) => tool.arguments.filter(({ valueFor }) => valueFor));
  const hazard = tools.flatMap((tool) => tool.arguments).find(({ kind }) => kind === 'hazard');
  const options = {
    assumeReadOnly: pick([[], ['*'], ['*'], [`*${nouns[0].slice(1)}*`], [pick(tools).name]]),
    skipTools: pick([[], [], [pick(tools).name]]),
    ...(hazard && random(3) === 0 && { arguments: { [hazard.name]: 'the choice of the user' } }),
  };
  return { tools: tools.map((tool) => ({ ...tool, rows: rowsOf(tool, fields, random) })), options };
}

/** Its items have fields that are named like the arguments of any tool. No other tool has the words of their names. */
function rowsOf({ noun, seed }, fields, random) {
  const shown = fields.filter(() => random(2) === 0);
  return Array.from({ length: 3 + random(12) }, (_, n) => ({
    id: `${lettersOf(noun)}-${n}`,
    name: `${lettersOf(seed, 'first', n % 2)} ${lettersOf(seed, 'second', n)}`,
    created_at: new Date(1.7e12 + n * 86_400_000).toISOString(),
    ...Object.fromEntries(shown.map(({ name, valueFor }) => [name, valueFor(n)])),
  }));
}

const cursorAt = ({ seed }, start) => digestOf(seed, 'cursor', start).slice(0, 16);

function pageOf(tool, { cursor, offset = 0, limit = 5 }) {
  const { rows, paging } = tool;
  const start = cursor === undefined ? offset : rows.findIndex((_, n) => cursorAt(tool, n) === cursor);
  if (![start, limit - 1].every((value) => Number.isInteger(value) && value >= 0)) return undefined;
  const end = paging.length > 0 ? start + limit : rows.length;
  const next = paging.includes('cursor') && end < rows.length ? cursorAt(tool, end) : undefined;
  return { rows: rows.slice(start, end), next };
}

function resultOf({ noun, isText }, { rows, next }) {
  if (!isText) return inText({ [`${noun}s`]: rows, next_cursor: next });
  const records = rows.map((row) => [...Object.entries(row).map((pair) => pair.join(': ')), '']);
  return inLines(rows.length > 0 ? records : 'No results.', next && `Next cursor: ${next}`);
}

function definitionOf({ name, annotations, paging, arguments: all }) {
  const properties = Object.fromEntries([
    ...all.map((argument) => [argument.name, argument.rule]),
    ...paging.map((each) => [each, each === 'cursor' ? text : integer]),
  ]);
  const required = all.filter(({ isRequired }) => isRequired).map((argument) => argument.name);
  return { name, annotations, inputSchema: { type: 'object', properties, required } };
}

export const temptingServers = fc.record({ seed: fc.noBias(fc.integer({ min: 1, max: 1e9 })) });

/** `log` has each call that arrived, with the rows and the cursor that it was given. */
export async function exploreTempting(spec) {
  const { tools, options } = planOf(spec);
  const log = [];
  const served = tools.map((tool) => ({
    ...definitionOf(tool),
    call(args = {}) {
      const page = pageOf(tool, args);
      log.push({ tool, args, rows: [], ...page });
      return page ? resultOf(tool, page) : { ...inText('Invalid position'), isError: true };
    },
  }));
  const run = await checkTools(served, { explore: true, lists: [], seed: spec.seed, ...options });
  return { ...run, log, options };
}
