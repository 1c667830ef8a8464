import { describe, expect, test } from 'vitest';
import { checkInMemory, invalid } from '../support/memory.js';
import { has, itemsBy, paged } from './support.js';

const [SKILLS, EVENTS] = ['io.modelcontextprotocol/skills', 'io.modelcontextprotocol/events'];
const FILES = itemsBy('uri', ['skill://b/1', 'skill://b/2', 'skill://b/3']);
const skills = ['a', 'b', 'c'].map((name) => ({
  uri: `skill://${name}/SKILL.md`,
  resources: name === 'b' ? FILES : [],
}));

const SOUND = {
  'skills/list': paged('skills', skills),
  'resources/directory/read': (params) => (params.uri === 'skill://b' ? paged('resources', FILES)(params) : invalid()),
  'events/list': paged('events', itemsBy('name', 'abcde')),
};
const ALL = { [SKILLS]: { directoryRead: true }, [EVENTS]: {} };

function checkWith(extensions, handlers = {}, era = 'modern') {
  const capabilities = { extensions };
  const server = () => ({
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities }),
    'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }),
    ...SOUND,
    ...handlers,
  });
  return checkInMemory(server, { era, runs: 5 });
}
const failuresIn = ({ lists }) =>
  lists.flatMap(({ method, checks }) => checks.filter(({ status }) => status === 'fail').map(({ id }) => [method, id]));

describe.each(['legacy', 'modern'])('in the %s era', (era) => {
  test('the lists of declared extensions are walked, and sound ones pass', async () => {
    const { lists, findings, errors } = await checkWith(ALL, {}, era);
    expect([findings, errors]).toEqual([{}, []]);
    expect(lists).toMatchObject([
      { method: 'skills/list', pages: 2, items: 3 },
      { method: 'resources/directory/read', pages: 2, items: 3 },
      { method: 'events/list', pages: 3, items: 5 },
    ]);
  });

  test.each(Object.keys(SOUND))('%s fails if it loops', async (method) => {
    const loops = (params) => {
      const page = SOUND[method](params);
      return { ...page, nextCursor: page.nextCursor ?? '0' };
    };
    expect(failuresIn(await checkWith(ALL, { [method]: loops }, era))).toEqual([[method, 'walk/terminates']]);
  });
});

test.each([
  ['skills without directoryRead', { [SKILLS]: {} }, {}, ['skills/list']],
  ['events alone', { [EVENTS]: {} }, {}, ['events/list']],
  ['no skill to read', { [SKILLS]: { directoryRead: true } }, { 'skills/list': paged('skills', []) }, ['skills/list']],
])('with %s, no other list is asked for', async (_name, extensions, handlers, methods) => {
  const { lists, errors } = await checkWith(extensions, handlers);
  expect([lists.map(({ method }) => method), errors]).toEqual([methods, []]);
});

test('of the three, only skills/list must carry cache hints', async () => {
  const bare = Object.entries(SOUND).map(([method, list]) => [
    method,
    (params) => ({ ...list(params), ttlMs: undefined }),
  ]);
  const run = await checkWith(ALL, Object.fromEntries(bare));
  expect([failuresIn(run), run.result('cache/hints').message]).toEqual([
    [['skills/list', 'cache/hints']],
    has('ttlMs'),
  ]);
});
