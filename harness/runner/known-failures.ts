import { UsageError } from '../common/errors.js';
import { readUserFile } from '../common/files.js';
import { LIMITS } from '../common/limits.js';
import { didYouMean, quote } from '../common/text.js';
import { LIST_METHODS } from '../paging/methods.js';
import type { CheckResult, RunReport } from '../report/report.js';
import { eraOf, REVISIONS } from '../wire/revisions.js';
import { isFinding } from './check.js';

/** One line of the file: `CHECK [LIST] [ERA]`, where LIST is a method or `tool:NAME`. */
export interface KnownFailure {
  place: string;
  text: string;
  check: string;
  list?: string;
  era?: string;
}

const ERAS = ['legacy', 'modern', ...REVISIONS];
const METHODS = LIST_METHODS.map(({ method }) => method);

export async function readKnownFailures(path: string): Promise<KnownFailure[]> {
  const content = await readUserFile(path, 'known-failures file', LIMITS.settingsBytes);
  if (/^\s*[[{]/.test(content)) {
    throw new UsageError(`${path} looks like JSON. A known-failures file has one entry a line: CHECK [LIST] [ERA].`);
  }
  return content.split(/\r\n?|\n/).flatMap((line, index) => {
    const text = line
      .replace(/(^|\s)#.*/, '')
      .trim()
      .replace(/^- /, '');
    const [check, ...qualifiers] = text.split(/[\s,;]+/).filter(Boolean);
    if (!check) return [];
    const entry: KnownFailure = { place: `${path}:${index + 1}`, text, check };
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
      entry[kind] = word;
    }
    return [entry];
  });
}

/** Marks the findings that the entries name, and says which entries are stale. */
export function applyKnownFailures(entries: KnownFailure[], runs: RunReport[], checkIds: string[]): string[] {
  return entries.flatMap((entry) => {
    const stale = (cause: string): string[] => [`${entry.place}: ${quote(entry.text)} ${cause}`];
    if (!checkIds.includes(entry.check)) return stale(`names no check.${didYouMean(entry.check, checkIds)}`);
    const results = resultsNamedBy(entry, runs);
    const findings = results.filter(({ status }) => isFinding(status));
    for (const finding of findings) finding.known = true;
    // A check that did not get to run has not shown that the fault is gone.
    const passes =
      results.some(({ status }) => status === 'pass') && !results.some(({ status }) => status === 'inconclusive');
    return findings.length === 0 && passes
      ? stale('now passes on all that was checked. Remove the entry, or name the list where it still fails.')
      : [];
  });
}

function resultsNamedBy({ check, list, era }: KnownFailure, runs: RunReport[]): CheckResult[] {
  return runs
    .filter(({ protocolVersion }) => !era || era === protocolVersion || era === eraOf(protocolVersion))
    .flatMap((run) => run.lists)
    .filter(({ method, tool }) => !list || list === (tool === undefined ? method : `tool:${tool}`))
    .flatMap(({ checks }) => checks.filter(({ id }) => id === check));
}
