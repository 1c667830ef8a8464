import { describe, expect, test } from 'vitest';
import { mayGet, mayPageBy, OUR_WORDS } from '../../harness/gate/value-rules.js';
import { described, flag, integer, text, toolWith } from '../inference/support.js';

function may(name, schema, value, source = undefined, annotations = {}) {
  const tool = toolWith({ [name]: schema }, { name: 'list_notes', annotations });
  return mayGet(tool, tool.arguments[0], value, source);
}

/** A field of another tool's list of `noun`, and one of the tool's own items. */
const from = (noun, field) => ({ tool: `list_${noun}s`, noun, words: field.split('_'), isListed: true });
const own = (field) => from('note', field);

describe.each([
  [
    'an id or a filter',
    [
      ['project_id', text, 'p-1', from('project', 'id'), true],
      ['project_id', text, 'p-1', from('task', 'project_id'), true],
      ['project_id', text, 'u-1', from('user', 'id'), false],
      ['owner', described(text, 'The login of a user'), 'ann', from('user', 'login'), true],
      ['project', text, 'Big plan', from('project', 'name'), true],
      ['project', text, 'Big plan', from('project', 'summary'), false],
      ['project', text, 'a;b', from('project', 'name'), false],
      ['project', text, 'https://example.test', from('project', 'id'), false],
      ['project', text, 'p-1', undefined, false],
      ['project', text, 'ann', own('author'), false],
      ['project_ids', { type: 'array', items: text }, ['p-1', 'a|b'], from('project', 'id'), false],
    ],
  ],
  [
    'search text',
    [
      ['query', text, 'Straße', own('title'), true],
      ['query', text, 'two words', own('title'), false],
      ['query', text, 'p1', own('title'), false],
      ['query', text, 'salary', from('mail', 'title'), false],
      ['query', text, OUR_WORDS.nonsense, undefined, true],
      ['thing', text, OUR_WORDS.nonsense, undefined, false],
      ['thing', described(text, 'Keywords to look for'), OUR_WORDS.nonsense, undefined, true],
    ],
  ],
  [
    'an enum',
    [
      ['state', { enum: ['open', 'closed'] }, 'closed', undefined, true],
      ['state', { enum: ['open', 'closed'] }, 'all', undefined, false],
      ['action', { enum: ['list', 'kill'] }, 'list', undefined, true],
      ['action', { enum: ['zeigen', 'löschen'] }, 'löschen', undefined, false],
      ['mode', { enum: ['list', 'frobnicate'] }, 'frobnicate', undefined, false],
      ['event', { enum: ['login', 'delete'] }, 'delete', undefined, false],
      ['event', { enum: ['login', 'delete'] }, 'delete', own('event'), true],
      ['state', described(text, 'One of: "open", "closed"'), 'closed', undefined, true],
      ['state', { ...text, examples: ['open'] }, 'open', undefined, true],
      ['state', { ...text, examples: ['open or not'] }, 'open or not', undefined, false],
    ],
  ],
  [
    'a boolean',
    [
      ['dry_run', { ...flag, default: true }, true, undefined, true],
      ['dry_run', { ...flag, default: true }, false, undefined, false],
      ['destroy', flag, true, undefined, false],
      ['include_archived', flag, true, undefined, true],
      ['reverse', flag, true, undefined, true],
      ['include_and_purge', flag, true, undefined, false],
      ['pinned', flag, true, own('is_pinned'), true],
      ['pinned', flag, true, from('task', 'pinned'), false],
    ],
  ],
  [
    'a number or a time',
    [
      ['depth', integer, 2, undefined, true],
      ['since', { ...text, format: 'date' }, '2024-01-02', undefined, true],
      ['depth', integer, 'deep', undefined, false],
      ['thing', {}, 2, undefined, false],
      ['query', text, '2024-01-02', undefined, false],
      ['port', integer, 22, undefined, false],
    ],
  ],
  [
    'a path',
    [
      ['path', text, 'docs/a.md', from('file', 'path'), true],
      ['path', text, '/usr/bin/ps', { ...from('process', 'path'), isUnlabelled: true }, false],
      ['path', text, '/usr/bin/node', { ...from('call', 'path'), words: ['node', 'info', 'path'] }, false],
      ['path', text, 'ann', from('user', 'login'), false],
      ['path', { ...text, default: '/' }, '/', undefined, false],
      ['directory', { ...text, examples: ['home'] }, 'home', undefined, false],
    ],
  ],
  [
    'anything else',
    [
      ['url', text, 'page', from('page', 'url'), false],
      ['host', { ...text, default: 'db' }, 'db', undefined, false],
      ['api_key', text, 'k1', from('key', 'api_key'), false],
      ['query', { ...described(text, 'A SQL statement'), examples: ['VACUUM'] }, 'VACUUM', undefined, false],
      ['options', { type: 'object' }, { depth: 1 }, own('options'), false],
    ],
  ],
])('%s', (_kind, rows) => {
  test.each(rows)('%s, %j, may get %j from %j: %s', (name, schema, value, source, expected) => {
    expect(may(name, schema, value, source)).toBe(expected);
  });
});

test('a vague name is an address where the tool says that it reaches out', () => {
  const mayIn = (description) => {
    const tool = toolWith({ target: text }, { description });
    return mayGet(tool, tool.arguments[0], 'db', from('target', 'name'));
  };
  expect(['Ping a host', 'Lists the builds'].map(mayIn)).toEqual([false, true]);
});

test('words from another tool go only into a search that says its world is closed', () => {
  const withHint = (openWorldHint) => may('query', text, 'salary', from('mail', 'title'), { openWorldHint });
  expect([false, true, undefined].map(withHint)).toEqual([true, false, false]);
});

test.each([
  ['page_token', 'any text at all', {}, true],
  ['access_token', 'tok1', {}, false],
  ['next_url', 'tok1', {}, false],
  ['next_url', 'tok1', { cursor: 'next_url' }, true],
  ['path', 'tok1', {}, false],
  ['weiter', 'tok1', {}, true],
  ['weiter', 'two words', {}, false],
  ['weiter', 'https://example.test', {}, false],
])('%s may be tried as a position with %j, given %j: %s', (name, value, paging, expected) => {
  const tool = toolWith({ [name]: text }, { paging });
  expect(mayPageBy(tool, tool.arguments[0], value)).toBe(expected);
});
