import { UsageError } from '../common/errors.js';
import { readUserFile } from '../common/files.js';
import { parseJson } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { didYouMean, quote } from '../common/text.js';
import { LIST_METHODS } from '../paging/methods.js';
import type { CheckResult, ListReport, RunReport } from '../report/report.js';
import { eraOf, REVISIONS } from '../wire/revisions.js';
import { isFinding } from './check.js';

/** One line of the file: `CHECK [LIST] [ERA]`, where LIST is a method, `tool:NAME` or `tool:"NAME"`. */
export interface KnownFailure {
  line: number;
  place: string;
  text: string;
  check: string;
  list?: string;
  era?: string;
}

const ERAS = ['legacy', 'modern', ...REVISIONS];
const TEMPLATES = 'resources/read';
const METHODS = [...LIST_METHODS.map(({ method }) => method), TEMPLATES];

/** A comment, a tool's name as a JSON string, or a plain word. */
const WORD = /#[\s\S]*|tool:"(?:[^"\\]|\\.)*"|[^\s,;]+/g;

export const readKnownFailuresText = (path: string): Promise<string> =>
  readUserFile(path, 'known-failures file', LIMITS.settingsBytes);

export async function readKnownFailures(path: string): Promise<KnownFailure[]> {
  return parseKnownFailures(await readKnownFailuresText(path), path);
}

export function parseKnownFailures(content: string, path: string): KnownFailure[] {
  if (/^\s*[[{]/.test(content)) {
    throw new UsageError(`${path} looks like JSON. A known-failures file has one entry a line: CHECK [LIST] [ERA].`);
  }
  return content.split(/\r\n?|\n/).flatMap((line, index) => {
    const words = (line.replace(/^\s*- /, '').match(WORD) ?? []).filter((word) => !word.startsWith('#'));
    const [check, ...qualifiers] = words;
    if (!check) return [];
    const entry: KnownFailure = { line: index + 1, place: `${path}:${index + 1}`, text: words.join(' '), check };
    for (const word of qualifiers) {
      const kind = ERAS.includes(word)
        ? 'era'
        : METHODS.includes(word) || word.startsWith('tool:')
          ? 'list'
          : undefined;
      if (!kind) {
        throw new UsageError(
          `${entry.place}: ${quote(word)} is neither a list nor an era.${didYouMean(word, [...METHODS, ...ERAS])}`,
        );
      }
      if (entry[kind]) throw new UsageError(`${entry.place}: an entry names at most one ${kind}. Use a line for each.`);
      entry[kind] = word.startsWith('tool:"') ? unquoted(word, entry.place) : word;
    }
    return [entry];
  });
}

function unquoted(word: string, place: string): string {
  const name = parseJson(word.slice('tool:'.length));
  if (typeof name !== 'string') throw new UsageError(`${place}: a tool's name in quotes must be a whole JSON string.`);
  return `tool:${name}`;
}

type Listed = Pick<ListReport, 'method' | 'tool' | 'template'>;

const nameOf = ({ method, tool, template }: Listed): string =>
  template !== undefined ? TEMPLATES : tool === undefined ? method : `tool:${tool}`;

/** The line that accepts a finding. It is plain ASCII, whatever the server calls its tool. */
export function entryFor(check: string, list: Listed): string {
  const name = nameOf(list);
  if (/^[\w./:-]+$/.test(name)) return `${check} ${name}`;
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${check} tool:${JSON.stringify(list.tool).replace(/[^ -~]/g, escaped)}`;
}

/** Marks the findings that the entries name, and says which entries are stale. */
export function applyKnownFailures(entries: KnownFailure[], runs: RunReport[], checkIds: string[]): string[] {
  return entries.flatMap((entry) => {
    for (const result of resultsNamedBy(entry, runs)) if (isFinding(result.status)) result.known = true;
    const cause = stalenessOf(entry, runs, checkIds);
    return cause ? [`${entry.place}: ${quote(entry.text)} ${cause}`] : [];
  });
}

/** Why the entry must go, if it must. */
export function stalenessOf(entry: KnownFailure, runs: RunReport[], checkIds: string[]): string | undefined {
  if (!checkIds.includes(entry.check)) return `names no check.${didYouMean(entry.check, checkIds)}`;
  const statuses = resultsNamedBy(entry, runs).map(({ status }) => status);
  // A check that did not get to run has not shown that the fault is gone.
  const passes = statuses.includes('pass') && !statuses.includes('inconclusive') && !statuses.some(isFinding);
  return passes
    ? 'now passes on all that was checked. Remove the entry, or name the list where it still fails.'
    : undefined;
}

export function resultsNamedBy({ check, list, era }: KnownFailure, runs: RunReport[]): CheckResult[] {
  return runs
    .filter(({ protocolVersion }) => !era || era === protocolVersion || era === eraOf(protocolVersion))
    .flatMap((run) => run.lists)
    .filter((each) => !list || list === nameOf(each))
    .flatMap(({ checks }) => checks.filter(({ id }) => id === check));
}
