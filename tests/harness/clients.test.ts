import { Client as Client2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, test } from 'vitest';
import { bookshop } from '../../fixtures/bookshop.js';
import { FAULTS } from '../../fixtures/faults/index.js';
import { sdkServer } from '../../fixtures/legacy.js';
import { TYPESCRIPT_1, TYPESCRIPT_2 } from '../../harness/clients/profiles.js';
import { shopInMemory } from '../support/memory.js';

const faultNamed = (name) => FAULTS.find((fault) => fault.name === name);

async function outcomesOf(options) {
  const { lists } = await shopInMemory(options, { lists: ['resources/list'], only: ['walk'] });
  return Object.fromEntries(lists[0].clients.map(({ client, outcome }) => [client, outcome]));
}

async function realOutcome(Client, options) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await sdkServer(bookshop(options)).connect(far);
  await client.connect(near);
  try {
    const uris = (await client.listResources()).resources.map(({ uri }) => uri);
    return { distinct: new Set(uris).size, repeats: uris.length - new Set(uris).size };
  } catch {
    return 'throws';
  } finally {
    await client.close();
  }
}

function meaningOf(outcome) {
  const [, distinct, repeats = 0] = /^(?:all )?(\d+)(?:.*, (\d+) twice)?/.exec(outcome) ?? [];
  return distinct ? { distinct: Number(distinct), repeats: Number(repeats) } : outcome;
}

const faults =
  'wraps-around ignores-cursor endless-empty-pages pages-overlap skips-one refuses-own-cursor snake-case-cursor null-cursor empty-string-cursor';

test.each([
  ...faults.split(' ').map((name) => [name, { fault: faultNamed(name) }]),
  ['null on the only page', { fault: faultNamed('null-cursor'), items: 3 }],
  ['64 pages', { items: 640 }],
  ['65 pages', { items: 641 }],
])('the TypeScript profiles match the real clients: %s', async (_name, options) => {
  const outcomes = await outcomesOf(options);
  expect(meaningOf(outcomes[TYPESCRIPT_1.name])).toEqual(await realOutcome(Client1, options));
  expect(meaningOf(outcomes[TYPESCRIPT_2.name])).toEqual(await realOutcome(Client2, options));
});

test('the other profiles follow their data', async () => {
  expect(await outcomesOf({ items: 47, fault: faultNamed('empty-string-cursor') })).toMatchObject({
    'Go SDK 1.7, Java SDK 2.0': '10 of 47',
    'C# SDK 2.2, Rust SDK 3.1': 'all 47',
  });
  expect(await outcomesOf({ fault: faultNamed('wraps-around') })).toMatchObject({
    'Gemini CLI 0.49': 'loops',
    'LangChain adapters 0.3': '10, then a loop',
  });
  expect(await outcomesOf({ fault: faultNamed('null-cursor') })).toMatchObject({
    'Gemini CLI 0.49': 'throws',
    'Go SDK 1.7, Java SDK 2.0': 'all 100',
  });
});
