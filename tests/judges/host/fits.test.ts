import { expect, test } from 'vitest';
import { fits } from '../../../suites/host/fits.js';
import { unsized } from '../../support/replies.js';
import { has, judgeBy, TOOL, walk } from '../support.js';

const judged = judgeBy(fits, TOOL);
const showing = (...pages) => walk(pages.map((shown, n) => unsized([`i${n}`], { shown })));

test('each form may have 40,000 characters', () => {
  const statusAt = (content) => judged(showing({ content, structuredContent: 40_000 })).status;
  expect([statusAt(40_000), statusAt(40_001)]).toEqual(['pass', 'warn']);
});

test.each([
  [{ content: 45_000 }, ['Codex', 'VS Code', 'Gemini CLI']],
  [{ content: 60_000 }, ['Claude Code', 'Codex', 'VS Code', 'Gemini CLI']],
  [{ content: 60_000, structuredContent: 100 }, ['Gemini CLI']],
  [{ content: 100, structuredContent: 60_000 }, ['Claude Code', 'Codex', 'VS Code']],
])('%j hurts %j', (shown, hosts) => {
  expect(
    judged(showing(shown))
      .actual.match(/Claude Code|Codex|VS Code|Gemini CLI/g)
      .sort(),
  ).toEqual(hosts.toSorted());
});

test('the largest page is the witness, wherever it stands', () => {
  const { message, shown } = judged(showing({ content: 41_000 }, { content: 90_000 }, { content: 100 }));
  expect([message, shown[0].answer.ids]).toEqual([has('90,000 characters'), ['i1']]);
});

test('a size that we chose and a resource are not judged', () => {
  expect(judged(walk('ab', { sizes: [50], each: { bytes: 90_000 } })).status).toBe('skip');
  expect(judged(showing({ content: 90_000 }), { traits: { method: 'resources/read' } }).status).toBe('skip');
});
