import { count, quote } from '../../harness/common/text.js';
import { formatOf } from '../../harness/history/cursors.js';
import { type FailedRequest, isFailed, type Request } from '../../harness/history/operations.js';
import type { CursorFormat } from '../../harness/paging/cursors/format.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { forge } from '../../harness/workloads/forge/index.js';
import { survey } from '../../harness/workloads/survey.js';
import { basis } from '../basis.js';
import { show } from '../exhibits.js';
import { needPages } from '../needs.js';
import { answeredAmong, needTrials, plainest } from './trials.js';

const SOURCE = String.raw`\.(?:[cm]?[jt]s|py|go|rs|java|kt|cs|rb|php|ex|swift)`;

const LEAKS: [string, RegExp][] = [
  [
    'a stack trace',
    /Traceback \(most recent call last\)|goroutine \d+ \[|\bat (?:async |new )?[\w$.<>[\] ]{1,200}\([^()\n]{1,300}:\d+(?::\d+)?\)/,
  ],
  [
    'a source path',
    new RegExp(
      String.raw`(?:(?<![\w:/.~-])/|file:///|\b[A-Z]:\\)[\w@./\\-]{1,300}${SOURCE}\b|\b[\w-]{1,100}${SOURCE}(?::|:line |", line )\d+`,
    ),
  ],
  [
    'SQL',
    /\bSELECT\s[^\n]{1,300}?\sFROM\s+\S+|\bselect\s[^\n]{1,300}?\sfrom\s+\S+\s+(?:where|order by|limit)\b|\bSQLSTATE\b|syntax error at or near|error in your SQL syntax/,
  ],
];

export const noLeak = defineCheck({
  id: 'forged/no-leak',
  requirement: 'An error for a bad cursor holds no stack trace, source path or SQL.',
  verdicts: 'Warns if it holds one that the cursor did not put there.',
  basis: basis('own', 'guidelines', 'Handling an invalid cursor gracefully includes keeping internals private.'),
  impact: 'Any client, and the model behind it, learns how the server is built.',
  advice: 'Answer with a fixed text such as "Invalid cursor", and write the details to your own log.',
  needs: [survey, forge],
  judge(history) {
    const answered: Request[] = answeredAmong(history, needTrials(history));
    const errors = answered.filter(isFailed);
    const format = formatOf(needPages(history).walk);
    const trial = plainest(errors.filter((each) => leakIn(each, format)));
    const leak = trial && leakIn(trial, format);
    if (!leak)
      return errors.length > 0
        ? pass(`${count(errors.length, 'error')} gave nothing away.`)
        : skip('No forged cursor got an error.');
    return warn(`The error for the cursor ${quote(trial.cursor)} holds ${leak.what}.`, {
      expected: 'an error without internals',
      actual: quote(leak.text),
      proof: [show('the forged cursor', trial, leak.match)],
    });
  },
});

function leakIn(
  { cursor, answer }: FailedRequest,
  format: CursorFormat | undefined,
): { what: string; match: string; text: string } | undefined {
  const sent = `${cursor} ${format?.encoding.decode(String(cursor))}`;
  for (const [what, pattern] of LEAKS) {
    const found = pattern.exec(answer.text);
    if (found && !sent.includes(found[0]))
      return { what, match: found[0], text: answer.text.slice(found.index, found.index + 100) };
  }
  return undefined;
}
