import { confirm, type Trial } from '../../harness/forging/trial.js';
import type { CursorFormat } from '../../harness/paging/cursors/format.js';
import { defineCheck, pass, skip, warn } from '../../harness/runner/check.js';
import { count, quote } from '../../harness/text.js';
import { basis } from '../basis.js';
import { needCampaign } from '../needs.js';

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
  stage: 'forge',
  requirement: 'An error for a bad cursor holds no stack trace, source path or SQL.',
  verdicts: 'Warns if it holds one that the cursor did not put there.',
  basis: basis('own', 'guidelines', 'Handling an invalid cursor gracefully includes keeping internals private.'),
  impact: 'Any client, and the model behind it, learns how the server is built.',
  advice: 'Answer with a fixed text such as "Invalid cursor", and write the details to your own log.',
  async run(list) {
    const campaign = await needCampaign(list);
    const trial = await confirm(list, campaign, (each) => leakIn(each, campaign.format) !== undefined);
    const leak = trial && leakIn(trial, campaign.format);
    if (leak) {
      const evidence = {
        expected: 'an error without internals',
        actual: quote(leak.text),
        exchanges: [trial.answer.exchange],
      };
      return warn(`The error for the cursor ${quote(trial.forgery.cursor)} holds ${leak.what}.`, evidence);
    }
    const errors = campaign.trials.filter(({ answer }) => answer.kind === 'refused' || answer.kind === 'blocked');
    return errors.length > 0
      ? pass(`${count(errors.length, 'error')} gave nothing away.`)
      : skip('No forged cursor got an error.');
  },
});

function leakIn(
  { forgery, answer }: Trial,
  format: CursorFormat | undefined,
): { what: string; text: string } | undefined {
  // A gateway's own error page links to its scripts.
  if (answer.kind === 'page' || (answer.kind === 'blocked' && answer.exchange.httpStatus !== 500)) return undefined;
  const cursor = String(forgery.cursor);
  const sent = `${cursor} ${format?.encoding.decode(cursor)}`;
  for (const [what, pattern] of LEAKS) {
    const match = pattern.exec(answer.text);
    if (match && !sent.includes(match[0])) return { what, text: answer.text.slice(match.index, match.index + 100) };
  }
  return undefined;
}
