import { expect, test } from 'vitest';
import { ConsentWithdrawn, Gate, NotAllowed } from '../../harness/gate/gate.js';
import { argumentAt } from '../../harness/schema/tool.js';
import { Secrets } from '../../harness/secrets/secrets.js';
import { integer, text, toolWith } from '../inference/support.js';

const options = { type: 'object', properties: { limit: integer, url: text } };
const PROPERTIES = { project_id: text, url: text, cursor: text, options };
const PROJECT = { tool: 'list_projects', noun: 'project', words: ['id'] };

function gateFor(more = {}) {
  const tool = { ...toolWith(PROPERTIES, { args: more.args }), nextTool: more.nextTool };
  const secrets = new Secrets();
  const extents = { search: 'full', ...more.extents };
  const listed = ([name, extent]) => [name, { tool, consent: { extent, reason: 'It says so.' } }];
  const gate = new Gate(async () => new Map(Object.entries(extents).map(listed)), secrets);
  const admit = (name, value) => gate.admit(tool, argumentAt(tool, [name]), value, PROJECT);
  const pass = (args, values = [], isTrial = true) => gate.pass(tool, args, { values, isTrial });
  const passes = (...call) =>
    pass(...call).then(
      () => true,
      (error) => (error instanceof NotAllowed ? false : Promise.reject(error)),
    );
  return { gate, secrets, extents, admit, pass, passes };
}

test('a value from a result passes only once it was admitted for that argument', async () => {
  const { admit, passes } = gateFor();
  expect(await passes({ project_id: 'p-1' })).toBe(false);
  expect([admit('project_id', 'p-1'), admit('url', 'p-1')]).toEqual([true, false]);
  const calls = [{ project_id: 'p-1' }, { project_id: 'p-2' }, { url: 'p-1' }, { cursor: 'p-1' }];
  expect(await Promise.all(calls.map((args) => passes(args)))).toEqual([true, false, false, false]);
});

test('a refusal names the argument, also one that the tool does not have', async () => {
  await expect(gateFor().pass({ force: true })).rejects.toThrow('"force" of search');
});

test("the user's value passes, and no other in its place", async () => {
  const { passes } = gateFor({ args: { url: 'https://example.test' } });
  expect([await passes({ url: 'https://example.test' }), await passes({ url: 'https://other.test' })]).toEqual([
    true,
    false,
  ]);
});

test('a secret is neither admitted nor tried as a cursor, unless it may be one', async () => {
  const { admit, passes, secrets } = gateFor();
  secrets.addFound([
    { value: 'surely-secret', isSure: true },
    { value: 'maybe-a-cursor', isSure: false },
  ]);
  expect([admit('project_id', 'surely-secret'), admit('project_id', 'maybe-a-cursor')]).toEqual([false, false]);
  const asCursor = (cursor) => passes({ cursor }, [[['cursor'], cursor]]);
  expect([await asCursor('surely-secret'), await asCursor('maybe-a-cursor')]).toEqual([false, true]);
});

test('an address is not tried as a position', async () => {
  expect(await gateFor().passes({ url: 'tok1' }, [[['url'], 'tok1']])).toBe(false);
});

test('an optional object passes only with the paging arguments, and with nothing forbidden beside them', async () => {
  const { passes } = gateFor();
  const size = [[['options', 'limit'], 3]];
  expect(await passes({ options: { limit: 3 } }, size)).toBe(true);
  expect(await passes({ options: { limit: 3 } })).toBe(false);
  expect(await passes({ options: { limit: 3, url: 'a' } }, size)).toBe(false);
});

test('consent is read anew when the tools have changed', async () => {
  const { gate, extents, pass } = gateFor();
  await pass({});
  extents.search = 'none';
  await expect(pass({})).resolves.toBeUndefined();
  gate.forgetRoster();
  await expect(pass({})).rejects.toBeInstanceOf(ConsentWithdrawn);
});

test('the second tool of a pair needs its own consent', async () => {
  const pairWith = (extents) => gateFor({ nextTool: { name: 'more' }, extents }).passes({});
  expect(await Promise.all([{ more: 'full' }, { more: 'skipped' }, {}].map(pairWith))).toEqual([true, false, false]);
});
