import { describe, expect, test } from 'vitest';
import { remarksOn, unexplainedTrouble } from '../../harness/runner/remarks.js';
import { failure, page, refusal, story } from '../support/story.js';

const has = (text) => expect.stringContaining(text);
const runOf = ({ history }, { settings = {}, errors = [], ...plan } = {}) => ({
  records: new Map([['list', { history }]]),
  connection: { context: { settings } },
  plan,
  errors,
});

test('noise is noted with its rate and its commonest kind', () => {
  const s = story();
  for (const answer of [refusal(-1), failure('lost'), failure('lost')]) s.experiment('request', answer, { rounds: 0 });
  s.walk('a b c d e');
  s.request(page('a'), { purpose: 'scenario' });
  expect(remarksOn(runOf(s))).toEqual([expect.stringMatching(/^3 of 8 requests \(37\.5%\).* was lost\.$/)]);
});

test('a proven failure, a crash, an outage and a failure in a scenario are not noise', () => {
  const s = story();
  s.experiment('request', refusal());
  s.experiment('request', failure('down'), { rounds: 0 });
  s.experiment('request', refusal(), { rounds: 0 }).outage = {};
  s.experiment('overlap', refusal(), { rounds: 0 });
  expect(remarksOn(runOf(s))).toEqual([]);
});

describe('a list of the baseline that the server does not offer', () => {
  const remarks = (list, more = {}) => {
    const lists = [0, 1].map(() => ({ method: 'tools/list', items: ['a'], ...list }));
    return remarksOn(runOf(story(), { name: 'shop', baseline: { lists }, ...more }));
  };

  test('is noted once', () => {
    expect([remarks({}), remarks({ server: 'shop' })]).toEqual([[has('tools/list')], [has('tools/list')]]);
  });

  test.each([
    ['it is offered after all', { method: 'prompts/list' }, {}],
    ['it is empty', { items: [] }, {}],
    ['it is a tool', { tool: 'search' }, {}],
    ["it is another server's", { server: 'other' }, {}],
    ['lists were chosen', {}, { settings: { lists: ['prompts/list'] } }],
    ['tools were chosen', {}, { settings: { tools: [{}] } }],
    ['the run had errors', {}, { errors: [{}] }],
  ])('is not noted if %s', (_name, list, more) => {
    expect(remarks(list, more)).toEqual([]);
  });
});

describe('trouble that no finding explains', () => {
  const list = (status, more = {}) => ({
    method: 'tools/list',
    pages: 2,
    checks: [{ status: 'pass' }, { status }],
    ...more,
  });
  const ended = (cause, message = undefined) => ({ kind: 'session end', cause, message, detail: 'the log' });
  const outage = { kind: 'outage', message: 'answered 503', detail: 'the log' };

  test.each([
    [[outage], 'it answered 503'],
    [[ended('asked'), ended('died', 'exited'), outage], 'The server exited'],
    [[ended('stuck')], 'stopped answering'],
  ])('keeps a run from passing, once: %j', (events, words) => {
    expect(unexplainedTrouble(events, [list('warn')])).toEqual([{ message: has(words), detail: 'the log' }]);
    expect(unexplainedTrouble(events, [list('pass'), list('fail')])).toEqual([]);
  });

  test('is not a notice, or a session that ended in due course', () => {
    expect(unexplainedTrouble([{ kind: 'notice' }, ended('asked'), ended('expired')], [list('pass')])).toEqual([]);
  });

  test('is a list of which no page was read, unless it has failed or has only empty pages', () => {
    const troubleWith = (status, more = {}) =>
      unexplainedTrouble([], [list('fail'), list(status, { pages: 0, requests: 1, ...more })]);
    expect(troubleWith('skip')).toEqual([{ message: has('No page of tools/list') }]);
    expect(troubleWith('skip', { tool: 'search' })).toEqual([{ message: has('No page of search') }]);
    expect(troubleWith('skip', { requests: 0 })).toEqual([]);
    expect([troubleWith('fail'), troubleWith('skip', { walk: { ending: 'stall' } })]).toEqual([[], []]);
  });
});
