import { expect, test } from 'vitest';
import { checkInMemory } from '../support/memory.js';
import { checkNotebook, notebook } from '../support/notebooks.js';

const unaided = { insert: undefined, delete: undefined, only: [] };

test.each([1, 2, 3])(
  'a busy keyset passes, and busy offsets get a warning with a witness, on seed %i',
  async (seed) => {
    const busy = { seed, traffic: 3, items: 40, sort: 'newest first' };
    const sound = await checkNotebook({ ...busy, paging: 'keyset' }, unaided);
    expect([sound.findings, sound.errors, sound.result('change/exactly-once').status]).toEqual([{}, [], 'pass']);
    const shifting = await checkNotebook({ ...busy, paging: 'offset' }, unaided);
    expect(shifting.findings).toEqual({ 'change/exactly-once': 'warn' });
    expect(shifting.result('change/exactly-once').message).toMatch(
      /^During a walk .* (arrived|left) earlier in the list, and "notes:\/\/\d+" (comes twice|never comes)\.$/,
    );
  },
);

test('a list that holds still is not judged, and the report says what would judge it', async () => {
  const { result } = await checkNotebook({ paging: 'offset' }, unaided);
  expect(result('change/exactly-once')).toMatchObject({
    status: 'skip',
    uncovered: expect.stringContaining('--insert'),
  });
});

test.each([
  ['every change', ['insert', 'delete'], 'pass'],
  ['only inserts', ['insert'], 'warn'],
  ['nothing', [], 'warn'],
])('a server that announces %s', async (_name, announced, status) => {
  const book = notebook();
  const server = {};
  const hook = (kind) => (value) => [book.hooks[kind](value), announced.includes(kind) && server.notify('resources')];
  const start = (notify) => Object.assign(server, { notify }) && book.asMethod;
  const { result } = await checkInMemory(start, {
    only: ['change/announced'],
    listChanged: true,
    timeout: 100,
    runs: 1,
    insert: hook('insert'),
    delete: hook('delete'),
  });
  expect(result('change/announced').status).toBe(status);
});
