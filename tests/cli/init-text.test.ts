import { expect, test } from 'vitest';
import { parseConfig } from '../../api/settings-file.js';
import { Concealer } from '../../cli/init/concealer.js';
import { withChanges } from '../../cli/init/json-text.js';
import { withNotes } from '../../cli/init/notes.js';
import { toolPlans } from '../../cli/init/tool-plans.js';
import { typedSettings } from '../../cli/init/typed-settings.js';
import { parseJson } from '../../harness/common/json.js';
import { DRY, report, run, toolList } from '../reports/samples.js';

const PLAN = { servers: [{ command: 'node' }], options: {}, reports: {} };
const row = (tool, status = 'checked', reason = 'Why.') => ({ tool, status, reason, tried: [], untried: [] });

function written(each, text = '{}\n') {
  const { changes, notes, settles } = toolPlans(each, PLAN, {}, {}, new Concealer(PLAN, each));
  return withNotes(withChanges(text, changes), notes, settles);
}

test("a server's words stay inside their comment, and their string", async () => {
  const evil = '*/ "\n"command": "evil", \r//\u2028\u001b[2J $& \\';
  const lists = [{ ...toolList(`a${evil}`), args: { [evil]: evil } }];
  const each = report([run(lists, { coverage: [row(`a${evil}`), row(evil, 'no-arguments', evil)] })]);
  const text = written(each);
  expect(await parseConfig(text, 'file')).toEqual({ plan: { [`a${evil}`]: { args: { [evil]: evil }, pages: true } } });
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u2028]/u);
  expect(written(each, text)).toBe(text);
});

test('only a checked tool whose first list has two pages is planned', async () => {
  const lists = [{ ...toolList('short'), pages: 1 }, toolList('short'), toolList('starved'), toolList('good')];
  const coverage = [row('short'), row('starved', 'out-of-calls'), row('good'), row('second_of_a_pair')];
  expect(await parseConfig(written(report([run(lists, { coverage })])), 'file')).toEqual({
    plan: { good: { pages: true } },
  });
});

test('a plan keeps every digit of an id, and no masked argument', () => {
  const args = parseJson('{"id": 12345678901234567890, "q": "ghp_***", "password": "abc"}');
  const text = written(report([run([{ ...toolList('a'), args }], { coverage: [row('a')] })]));
  expect(text).toContain('"a": { "args": { "id": 12345678901234567890 }, "pages": true }');
  expect(text).toContain('left out: q, password.');
});

test('a dry run keeps the comments on tools, and is not written down', () => {
  const text = '// init: tool "a" (not allowed): Why.\n{}\n';
  expect(written(DRY, text)).toBe(text);
  const file = { path: 'pagecheck.json', text, document: {} };
  const { changes } = typedSettings(PLAN, { dryRun: true, quick: true }, false, file, new Concealer(PLAN, DRY));
  expect(changes.map(({ path }) => path.join())).toEqual(['quick', 'explore']);
});
