import { readFileSync } from 'node:fs';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { checkClient } from '../../api/index.js';
import { inProject, scratch, summarise } from '../support/cli.js';

test('the loop in docs/clients.md passes every client check', async () => {
  const [, code] = /A loop worth copying.*?```js\n(.*?)```/s.exec(readFileSync(inProject('docs/clients.md'), 'utf8'));
  const { listAll } = await import(scratch().file('loop.mjs', code));
  async function listNames(url) {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    const fetchPage = (cursor) => client.request({ method: 'tools/list', params: { cursor } });
    return (await listAll(fetchPage).finally(() => client.close())).map(({ name }) => name);
  }
  const { lists } = summarise(await checkClient({ client: listNames, protocol: '2026-07-28', seed: 1 }));
  expect(lists[0].checks.map(({ status }) => status)).toEqual(Array(7).fill('pass'));
});
