import { describe, expect, test } from 'vitest';
import { check, shop, startServer } from '../support/cli.js';
import { checkInMemory, invalid } from '../support/memory.js';

/** The cursor names a tenant and an offset. `owner` says whose items it serves. */
const tenant =
  (caller, owner, itemOf = (who, n) => ({ name: `${who}-${n}` })) =>
  () => ({
    'prompts/list': (params) => {
      const [, issuedTo, offset] =
        params?.cursor === undefined ? ['', caller, 0] : (/^(\w):(\d)$/.exec(params.cursor) ?? invalid());
      const [who, start] = [owner(caller, issuedTo), Number(offset)];
      return {
        prompts: [0, 1, 2].map((n) => itemOf(who, start + n)),
        nextCursor: start < 6 ? `${who}:${start + 3}` : undefined,
      };
    },
  });
const OWNERS = {
  refuses: (caller, issuedTo) => (caller === issuedTo ? caller : invalid()),
  'keeps to the caller': (caller) => caller,
  believes: (_caller, issuedTo) => issuedTo,
};
const withTwo = (owner, itemOf = undefined, options = {}) =>
  checkInMemory(tenant('a', owner, itemOf), {
    peer: tenant('b', owner, itemOf),
    otherEnv: { WHO: 'b' },
    only: ['scope'],
    ...options,
  });

describe('two callers', () => {
  test.each([
    ['refuses', 'pass'],
    ['keeps to the caller', 'pass'],
    ['believes', 'fail'],
  ])("a server that %s another's cursor: %s", async (name, status) => {
    expect((await withTwo(OWNERS[name])).result('scope/other-caller').status).toBe(status);
  });

  test('a leak shows also where both callers use the same identities', async () => {
    const itemOf = (who, n) => ({ name: `p${n}`, description: `of ${who}` });
    expect((await withTwo(OWNERS.believes, itemOf)).result('scope/other-caller').message).toContain(
      'serves the second caller "p3"',
    );
    expect((await withTwo(OWNERS['keeps to the caller'], itemOf)).findings).toEqual({});
  });

  test('a leak in one direction only is found', async () => {
    const { result } = await withTwo((caller, issuedTo) => (caller === 'a' ? issuedTo : caller));
    expect(result('scope/other-caller').message).toMatch(
      /^A cursor of the second caller serves the first caller "b-3"/,
    );
  });

  test('callers who see the same items show nothing, and the report says so', async () => {
    const { result, findings } = await withTwo(OWNERS.believes, (_who, n) => ({ name: `p${n}` }), {
      era: 'modern',
      only: ['scope', 'cache'],
    });
    expect(findings).toEqual({});
    expect(result('scope/other-caller')).toMatchObject({
      status: 'skip',
      uncovered: expect.stringContaining('the same items'),
    });
  });

  test("the second caller's secrets reach no report", async () => {
    const url = await startServer(shop('--http', '0', '--fault', 'cursor-names-member'));
    const overHttp = await check([
      '--only',
      'scope',
      '--header',
      'Authorization: Bearer first-secret',
      '--other-header',
      'authorization: Bearer second-secret',
      url,
    ]);
    const overStdio = await check([
      '--only',
      'scope',
      '--other-env',
      'BOOKSHOP_CARD=second-secret',
      '--',
      ...shop('--fault', 'cursor-names-member'),
    ]);
    for (const { report, findings } of [overHttp, overStdio]) {
      expect(findings).toEqual({ 'scope/other-caller': 'fail' });
      expect(JSON.stringify(report)).not.toMatch(/(first|second)-secret/);
    }
    expect(overHttp.result('scope/other-caller').reproduce).toMatch(
      /--other-header 'authorization: \$\{OTHER_AUTHORIZATION\}'/,
    );
  });
});

describe('replicas', () => {
  const crossing = async (flags) => {
    const [main, replica] = await Promise.all([0, 1].map(() => startServer(shop('--http', '0', ...flags))));
    return check(['--only', 'stable/replicas', '--list', 'resources/list', '--replica', replica, main]);
  };

  test('replicas with their own keys fail in both eras, and sound ones pass', async () => {
    const statuses = ({ lists }) => lists.map(({ checks }) => checks[0].status);
    expect(statuses(await crossing(['--era', 'dual', '--fault', 'key-of-its-own']))).toEqual(['fail', 'fail']);
    expect(statuses(await crossing(['--era', 'dual']))).toEqual(['pass', 'pass']);
  });

  const byOffset = (names, accepts = () => true) => ({
    'prompts/list': (params) => {
      const start = params?.cursor === undefined ? 0 : Number(accepts(params.cursor) ? params.cursor : invalid());
      return {
        prompts: [...names.slice(start, start + 2)].map((name) => ({ name })),
        nextCursor: start + 2 < names.length ? String(start + 2) : undefined,
      };
    },
  });
  const options = { replicas: ['http://replica.test/mcp'], only: ['stable/replicas'] };

  test.each([
    ['fedcba', /"\w" (comes twice|never comes)/],
    ['abXYef', /"c" never comes/],
    ['abcdefg', /lists "g", and the main server does not/],
  ])('a replica that holds %s fails', async (names, message) => {
    const { result } = await checkInMemory(() => byOffset('abcdef'), {
      ...options,
      era: 'modern',
      peer: () => byOffset(names),
    });
    expect(result('stable/replicas')).toMatchObject({ status: 'fail', message: expect.stringMatching(message) });
  });

  test('a cursor that dies with its session is allowed before 2026-07-28', async () => {
    let sessions = 0;
    const session = () => {
      const suffix = `.${'0'.repeat(++sessions)}`;
      const list = byOffset('abcdef', (cursor) => String(cursor).endsWith(suffix))['prompts/list'];
      return { 'prompts/list': (params) => ({ ...list(params), nextCursor: list(params).nextCursor?.concat(suffix) }) };
    };
    const statusIn = async (era) =>
      (await checkInMemory(session, { ...options, era, peer: session, isHttp: true })).result('stable/replicas').status;
    expect([await statusIn('legacy'), await statusIn('modern')]).toEqual(['skip', 'fail']);
  });
});
