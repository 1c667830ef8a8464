import { expect, test } from 'vitest';
import { definitionOfTemplate, expanded } from '../../harness/tools/templates.js';

const schemaOf = (uriTemplate) => definitionOfTemplate({ uriTemplate })?.inputSchema;

test('the variables of a template are its arguments, and those in its path are required', () => {
  expect(schemaOf('orders://{shop}{?cursor,limit}')).toEqual({
    type: 'object',
    properties: { shop: { type: 'string' }, cursor: { type: 'string' }, limit: { type: 'integer' } },
    required: ['shop'],
  });
  expect(schemaOf('log://pages/{page}')).toMatchObject({
    properties: { page: { type: 'integer' } },
    required: ['page'],
  });
});

test.each(['orders://{shop}', 'orders://all{?limit}', 'orders://{?cursor', 7])('%j is no list', (template) => {
  expect(schemaOf(template)).toBeUndefined();
});

test.each([
  [{ shop: 'a/b' }, 'orders://a%2Fb'],
  [{ shop: 'a', cursor: null, limit: 0 }, 'orders://a?limit=0'],
  [{ shop: 'a', cursor: 'x=&y' }, 'orders://a?cursor=x%3D%26y'],
  [{ shop: 'a', cursor: '\ud800' }, 'orders://a?cursor=%EF%BF%BD'],
])('%j expands to %s', (args, uri) => {
  expect(expanded('orders://{shop}{?cursor,limit}', args)).toBe(uri);
});
