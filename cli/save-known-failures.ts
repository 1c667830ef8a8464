import { existsSync } from 'node:fs';
import { writeUserFile } from '../harness/common/files.js';
import type { Report } from '../harness/report/report.js';
import { isFinding } from '../harness/runner/check.js';
import {
  entryFor,
  parseKnownFailures,
  readKnownFailuresText,
  resultsNamedBy,
  stalenessOf,
} from '../harness/runner/known-failures.js';
import { MASK } from '../harness/secrets/secrets.js';
import { cellsOf } from '../reports/summary.js';
import { digits } from '../reports/text.js';
import { CHECKS } from '../suites/index.js';

const HEADING = '# Findings that do not fail the run, one a line: CHECK [LIST] [ERA]';

/** Reads the file before the run, so that one of another kind is refused in time. Gives what saves a report to it. */
export async function knownFailuresSaver(path: string): Promise<(report: Report) => Promise<string>> {
  const content = existsSync(path) ? await readKnownFailuresText(path) : HEADING;
  parseKnownFailures(content, path);
  return async (report) => {
    if (!showsEnough(report)) return `Nothing was saved to ${path}, since the run was interrupted or checked nothing.`;
    const { text, added, removed } = updated(content, path, report);
    await writeUserFile(path, 'known failures', text);
    return `Known failures: ${path} (${digits(added)} added, ${digits(removed)} removed)`;
  };
}

const showsEnough = (report: Report): boolean =>
  !report.interrupted && cellsOf(report).some(({ result: { status } }) => status === 'pass' || isFinding(status));

/** Comments stay, and so does an entry that this run has not shown to be stale: it may be for another run. */
function updated(content: string, path: string, report: Report): { text: string; added: number; removed: number } {
  const entries = parseKnownFailures(content, path);
  const ids = CHECKS.map(({ id }) => id);
  // After an error, the finding of an entry may lie in what was never reached.
  const stale = report.errors.length > 0 ? [] : entries.filter((entry) => stalenessOf(entry, report.runs, ids));
  const accepted = new Set(entries.flatMap((entry) => resultsNamedBy(entry, report.runs)));
  const fresh = cellsOf(report)
    .filter(({ result }) => isFinding(result.status) && !accepted.has(result))
    // A masked name would match no tool, and the true one is a secret.
    .map(({ list, result: { id } }) => (list.tool?.includes(MASK) && !list.template ? id : entryFor(id, list)));
  const added = [...new Set(fresh)].sort();
  const old = content.trim() === '' ? [] : content.trimEnd().split(/\r\n?|\n/);
  const lines = [...old.filter((_, n) => !stale.some(({ line }) => line === n + 1)), ...added];
  const ending = content.includes('\r\n') ? '\r\n' : '\n';
  return { text: lines.map((line) => line + ending).join(''), added: added.length, removed: stale.length };
}
