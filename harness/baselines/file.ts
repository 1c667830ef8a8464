import { UsageError } from '../common/errors.js';
import { parseUserJson, readUserFile, writeUserFile } from '../common/files.js';
import { isObject, nestsDeeperThan, parseJson, stringifyJson, valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { quote } from '../common/text.js';
import { LIST_METHODS } from '../paging/methods.js';
import { MASK, type Secrets } from '../secrets/secrets.js';
import type { Settings } from '../settings/settings.js';
import type { Baseline, BaselineList } from './baseline.js';

const VERSION = 1;

export async function readBaselineFile(path: string, settings: Settings): Promise<Baseline> {
  const text = (await readUserFile(path, 'baseline', LIMITS.baselineBytes)).trim();
  const invalid = (cause: string): UsageError => new UsageError(`The baseline ${path} ${cause}.`);
  if (text === '') throw invalid('is empty. For a list with no items, write []');

  const documents = await documentsIn(text, path);
  if (nestsDeeperThan(documents, LIMITS.nesting)) throw invalid(`is nested more than ${LIMITS.nesting} levels deep`);

  const lists = documents.flatMap((document) => listsIn(document, settings, invalid));
  if (lists.length === 0) {
    throw invalid(
      `holds no list: expected one of the keys ${[...new Set(LIST_METHODS.map(({ key }) => key))].join(', ')}`,
    );
  }
  for (const { method, items } of lists) {
    const identity = LIST_METHODS.find((shape) => shape.method === method)?.identity;
    const bad = identity
      ? items.findIndex((item) => typeof item !== 'string' && typeof valueAt(item, identity) !== 'string')
      : -1;
    if (bad !== -1) throw invalid(`has no "${identity}" in item ${bad + 1} of ${method}: ${quote(items[bad])}`);
  }
  // A file may also have been masked by hand, or copied from a report.
  const isMasked = text.includes(MASK);
  return { source: path, lists: isMasked ? lists.map((list) => ({ ...list, isMasked })) : lists };
}

/** One JSON document, one a line as in a capture of stdout or an event stream, or else one identity a line. */
async function documentsIn(text: string, path: string): Promise<unknown[]> {
  const whole = parseJson(text);
  if (isObject(whole) || Array.isArray(whole)) return [whole];
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line && !/^#(\s|$)/.test(line));
  const events = lines.filter((line) => /^data:\s*\{/.test(line)).map((line) => line.slice('data:'.length));
  const parsed = (events.length > 0 ? events : lines).map(parseJson);
  if (parsed.every(isObject)) return parsed;
  if (/^(\/\/|\/\*|\[|\{\s*["}/']|```)/.test(text) || events.length > 0) return [await parseUserJson(text, path)];
  // Without -r, jq prints each identity in quotes.
  return [parsed.every((value) => typeof value === 'string') ? parsed : lines];
}

function listsIn(document: unknown, settings: Settings, invalid: (cause: string) => UsageError): BaselineList[] {
  if (Array.isArray(document)) {
    const chosen = settings.tools?.length
      ? settings.tools.map(({ name }) => ({ method: 'tools/call', tool: name }))
      : (settings.lists ?? []).map((method) => ({ method }));
    if (chosen.length !== 1) throw invalid('does not say which list it holds. Name exactly one with --list');
    return chosen.map((list) => ({ ...list, items: document }));
  }
  if (valueAt(document, 'baselineVersion') !== undefined) return savedLists(document, invalid);
  if (valueAt(document, 'schemaVersion') !== undefined)
    throw invalid('is a report. Write a baseline with --save-baseline');

  const error = valueAt(document, 'error');
  if (isObject(error)) throw invalid(`holds an error, not a list: ${quote(error)}`);
  const result = valueAt(document, 'result') ?? document;
  if (typeof valueAt(result, 'nextCursor') === 'string') {
    throw invalid('has a nextCursor, so it is one page and not the whole list');
  }
  // A directory's children come under the same key as the resources.
  return LIST_METHODS.filter(({ needs }) => !needs).flatMap(({ method, key }) => {
    const items = valueAt(result, key);
    return Array.isArray(items) ? [{ method, items }] : [];
  });
}

function savedLists(document: unknown, invalid: (cause: string) => UsageError): BaselineList[] {
  const version = valueAt(document, 'baselineVersion');
  if (version !== VERSION) throw invalid(`has the format version ${quote(version)}, and this release reads ${VERSION}`);
  const lists = valueAt(document, 'lists');
  const isList = (list: unknown): list is BaselineList =>
    typeof valueAt(list, 'method') === 'string' && Array.isArray(valueAt(list, 'items'));
  if (!Array.isArray(lists) || !lists.every(isList)) throw invalid('needs "lists", each with a "method" and "items"');
  return lists;
}

/** One item a line, so that a change to the list is a small diff. */
export async function writeBaselineFile(path: string, lists: BaselineList[], secrets: Secrets): Promise<void> {
  const masked = (_key: string, value: unknown): unknown => (typeof value === 'string' ? secrets.mask(value) : value);
  const entries = lists.map(({ items, pages, isMasked, ...about }) => {
    const rows = items.map((item) => `\n      ${stringifyJson(item, masked)}`);
    return `\n    ${stringifyJson(about, masked).slice(0, -1)},"items":[${rows.join(',')}\n    ]}`;
  });
  await writeUserFile(
    path,
    'baseline',
    `{\n  "baselineVersion": ${VERSION},\n  "lists": [${entries.join(',')}\n  ]\n}\n`,
  );
}
