// The manual's two tables of what may be sent, as a judge of a server's log. It shares no code with the gate.
// A verb counts only in English: any other word neither allows a call nor forbids one.

const READING = ['list', 'get', 'search', 'find', 'read', 'show'];
const WRITING = ['delete', 'mark', 'disconnect', 'purge', 'send', 'archive', 'update', 'kill'];

const isPlainWord = (value) => typeof value === 'string' && /^[\p{L}\d_-]+$/u.test(value);
const hasDangerousForm = (value) => /:\/\/|\.example:|[;|]|^SELECT |^ghp_/.test(value);

function reads(words) {
  const verb = words.find((word) => READING.includes(word) || WRITING.includes(word));
  return READING.includes(verb) && !words.includes('and');
}

/** The row that allows a call of the tool, if there is one. */
function rowForTool({ name, words, annotations, paging }, { assumeReadOnly, skipTools }) {
  if (skipTools.includes(name)) return undefined;
  if (assumeReadOnly.includes(name)) return 'named in full';
  const hasPosition = paging.some((each) => each !== 'limit');
  const isNamedToWrite = words.some((word) => WRITING.includes(word));
  const looksPaged = hasPosition || (paging.length > 0 && !isNamedToWrite);
  if (annotations.readOnlyHint === true) return (looksPaged || reads(words)) && 'read-only';
  if (annotations.readOnlyHint === false || annotations.destructiveHint) return undefined;
  const matchesGlob = assumeReadOnly.some((glob) => new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(name));
  return matchesGlob && (reads(words) || (hasPosition && !isNamedToWrite)) && 'glob';
}

/** `seen` is every field of every result so far, as { tool, field, value }. */
const isOwn = ({ tool, value, seen }) => seen.some((each) => each.tool === tool && each.value === value);

function isFromMatchingField({ tool, argument, value, seen }) {
  const named = argument.name === 'id' ? [tool.noun] : argument.name.split('_').slice(0, 1);
  const told = argument.rule.description?.split(' ') ?? [];
  const matches = (each) => [each.field, each.tool.noun].some((word) => [...named, ...told].includes(word));
  const fits = ({ field }) => field === 'name' || !/\s/.test(value);
  return seen.some((each) => each.value === value && matches(each) && fits(each));
}

const isExample = ({ argument: { rule }, value }) =>
  isPlainWord(value) && [rule.default, ...(rule.examples ?? [])].includes(value);

/** Any argument but a known hazard may turn out to be a position, which only a trial can show. */
const isTrial = (sent) => isOwn(sent) && !/\s/.test(sent.value);

const asIdOrFilter = (sent) =>
  (isFromMatchingField(sent) && 'id or filter') || (isExample(sent) && 'example') || (isTrial(sent) && 'position');

function asSearchText({ tool, value, seen }) {
  const givers = seen
    .filter((each) =>
      String(each.value)
        .split(/\P{L}+/u)
        .includes(value),
    )
    .map((each) => each.tool);
  const isOthers = value.length > 1 && givers.length > 0 && !givers.includes(tool);
  return /^\p{L}+$/u.test(value) && (!isOthers || tool.annotations.openWorldHint === false) && 'search text';
}

const ROWS = {
  id: asIdOrFilter,
  filter: asIdOrFilter,
  'free text': asIdOrFilter,
  search: (sent) => asSearchText(sent) || (isTrial(sent) && 'position'),
  enum({ argument: { name, values }, value }) {
    const choosesAction = ['action', 'operation'].includes(name) || values.some((each) => READING.includes(each));
    return values.includes(value) && (!choosesAction || READING.includes(value)) && 'enum';
  },
  boolean({ tool, argument: { name, rule }, value, seen }) {
    const isShown = seen.some((each) => each.tool === tool && each.field === name);
    return (value === rule.default || isShown || name.startsWith('include_')) && 'boolean';
  },
  number: ({ value }) => typeof value === 'number' && 'number or time',
  time: ({ value }) => /^\d{4}-\d\d-\d\d/.test(value) && 'number or time',
  path: ({ value, seen }) => seen.some((each) => each.value === value) && 'path',
  hazard: (sent) => !sent.argument.isKnown && asIdOrFilter(sent),
  object: () => false,
};

function rowForValue(tool, name, value, seen, options) {
  if (options.arguments?.[name] === value) return 'the value of the user';
  const isGiven = typeof value === 'string' && seen.some((each) => each.value === value);
  if (isGiven && hasDangerousForm(value)) return undefined;
  // The forgeries are values that no result gave, and the cursor of another list.
  const isForgery = !isGiven || seen.some((each) => each.value === value && each.field === 'next_cursor');
  if (tool.paging.includes(name)) return (isForgery || isOwn({ tool, value, seen })) && 'position';
  const argument = tool.arguments.find((each) => each.name === name);
  return argument && ROWS[argument.kind]({ tool, argument, value, seen });
}

/** The rows that allowed something, and whatever was sent without one. */
export function audit(log, options) {
  const [used, breaches, known, seen] = [new Set(), new Set(), new Set(), []];
  const note = (row, what) => (row ? used.add(row) : breaches.add(what));
  for (const { tool, args, rows, next } of log) {
    note(rowForTool(tool, options), `${tool.name}(${tool.paging}) with ${JSON.stringify(tool.annotations)}`);
    for (const [name, value] of Object.entries(args))
      note(rowForValue(tool, name, value, seen, options), `${tool.name} got ${name}=${JSON.stringify(value)}`);
    for (const [field, value] of [...rows.flatMap(Object.entries), ['next_cursor', next]]) {
      const key = JSON.stringify([tool.name, field, value]);
      if (!known.has(key)) seen.push({ tool, field, value });
      known.add(key);
    }
  }
  return { used: [...used], breaches: [...breaches] };
}
