import { expect, test } from 'vitest';
import { paired, requestFor } from '../../harness/tools/route.js';
import { integer, text, toolWith } from '../inference/support.js';

const sentFor = (tool, args) => {
  const { method, params } = requestFor(tool, args, '2025-11-25');
  return [method, params];
};

test('the cursor of a pair goes to its second tool, with only the arguments that this one has', () => {
  const next = toolWith({ cursor: text, limit: integer }, { name: 'more', required: ['cursor'] });
  const pair = paired(toolWith({ state: text, limit: integer }), next, next.arguments[0]);
  const query = { state: 'open', limit: 3 };
  expect(sentFor(pair, query)).toEqual(['tools/call', { name: 'search', arguments: query }]);
  expect(sentFor(pair, { ...query, cursor: 'tok1' })).toEqual([
    'tools/call',
    { name: 'more', arguments: { cursor: 'tok1', limit: 3 } },
  ]);
});

test('a template is read as a resource', () => {
  const template = { ...toolWith({ cursor: text }, { name: 'orders://all{?cursor}' }), isTemplate: true };
  expect(sentFor(template, { cursor: 'tok1' })).toEqual(['resources/read', { uri: 'orders://all?cursor=tok1' }]);
});
