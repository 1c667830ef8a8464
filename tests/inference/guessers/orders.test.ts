import { describe, expect, test } from 'vitest';
import { guessOrders, sortValuesOf } from '../../../harness/inference/guessers/orders.js';
import { argumentOf, flag, integer, positionOf, sampleOf, text, toolWith } from '../support.js';

test.each([
  ['sort_by', { enum: ['name', 'age', 'Random'] }, ['name', 'age']],
  ['sort', text, []],
  ['resort', { enum: ['name'] }, []],
  ['sorted', { enum: ['name'] }, []],
  ['order', { enum: ['up', 'DESC'] }, ['up', 'DESC']],
  ['direction', { enum: ['inbound', 'outbound'] }, []],
  ['order', { enum: ['nondescript'] }, []],
  ['border', { enum: ['asc'] }, []],
  ['orders', { enum: ['asc'] }, []],
  ['reverse', flag, [true, false]],
  ['sort', flag, []],
  ['has_desc', flag, []],
  ['describe', flag, []],
])('%s, %j, sorts by %j', (name, schema, values) => {
  expect(sortValuesOf(argumentOf(name, schema))).toEqual(values);
});

describe('the other orders', () => {
  const SORTS = { sort: { enum: ['name', 'age'], default: 'name' }, order: { enum: ['asc', 'desc'], default: 'asc' } };
  const ordersOf = (options) => guessOrders(toolWith(SORTS, options), {}, sampleOf({}));

  test('are each value but the one in force, directions first', () => {
    expect(ordersOf({ args: { order: 'desc' } })).toEqual([
      { name: 'order="asc"', values: [[['order'], 'asc']] },
      { name: 'sort="age"', values: [[['sort'], 'age']] },
    ]);
  });

  test('are not tried on a tool that may write', () => {
    expect(ordersOf({ allowsTrials: false })).toEqual([]);
  });
});

describe('paging backward', () => {
  const RELAY = { before: text, last: integer };
  const INFO = { startCursor: 'a', hasPreviousPage: false };
  const MODEL = {
    position: positionOf('after', 'cursor'),
    size: argumentOf('first', integer),
    signs: { total: { path: ['total'] } },
  };
  const ordersOf = (properties, pageInfo, model) => guessOrders(toolWith(properties), model, sampleOf({ pageInfo }));

  test('has its own arguments and signs, and takes away those of paging forward', () => {
    expect(ordersOf(RELAY, INFO, MODEL)).toMatchObject([
      {
        name: 'last and before',
        values: [
          [['after'], undefined],
          [['first'], undefined],
        ],
        model: {
          size: { path: ['last'] },
          position: { path: ['before'], style: 'cursor' },
          signs: {
            ...MODEL.signs,
            next: { path: ['pageInfo', 'startCursor'] },
            hasMore: { path: ['pageInfo', 'hasPreviousPage'] },
          },
        },
      },
    ]);
    expect(ordersOf(RELAY, INFO, { ...MODEL, size: undefined })[0].values).toEqual([[['after'], undefined]]);
  });

  test.each([
    ['a position', RELAY, INFO, {}],
    ['a cursor', RELAY, INFO, { position: positionOf('offset', 'offset') }],
    ['before', { last: integer }, INFO, MODEL],
    ['a number as last', { ...RELAY, last: text }, INFO, MODEL],
    ['a cursor back', RELAY, { hasPreviousPage: false }, MODEL],
    ['a flag', RELAY, { startCursor: 'a' }, MODEL],
  ])('needs %s', (_name, properties, pageInfo, model) => {
    expect(ordersOf(properties, pageInfo, model)).toEqual([]);
  });
});
