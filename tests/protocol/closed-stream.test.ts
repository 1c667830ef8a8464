import { expect, test } from 'vitest';
import { checkServer } from '../../api/index.js';
import { summarise } from '../support/cli.js';
import { mockServer, openStream, sendJson } from '../support/http.js';

/** The list empties, with no notice, just as the first forged cursor arrives. */
async function checkEmptying(closesStream) {
  let onOpen: (stream: unknown) => void;
  const nextStream = () =>
    new Promise((resolve) => {
      onOpen = resolve;
    });
  const first = nextStream();
  let emptied: Promise<void>;

  async function empty() {
    if (!closesStream) return;
    const [stream, second] = [await first, nextStream()];
    stream.end();
    // By coming back, the client shows that it has seen the stream close.
    await second;
  }

  const url = await mockServer(async ({ request, response, reply, isList }) => {
    if (request.method === 'GET') {
      openStream(response).flushHeaders();
      onOpen(response);
      return true;
    }
    if (!isList) return false;
    await first;
    if (reply.error) emptied ??= empty();
    await emptied;
    return emptied && reply.result && sendJson(response, { ...reply, result: { prompts: [] } });
  });
  return summarise(await checkServer({ url, seed: 1, runs: 5, only: ['forged/survives'] }));
}

test('a change without a notice is held against a server only if its stream stayed open', async () => {
  const statusIn = ({ result }) => result('forged/survives', 'prompts/list').status;
  expect([statusIn(await checkEmptying(false)), statusIn(await checkEmptying(true))]).toEqual(['fail', 'pass']);
});
