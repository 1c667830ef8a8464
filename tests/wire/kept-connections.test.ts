import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { HttpClient } from '../../harness/wire/transports/http/client.js';

test.each([
  [true, 200],
  [false, 'ECONNRESET'],
])('a request that meets a closed connection, and is repeatable: %s, ends in %s', async (isRepeatable, outcome) => {
  const used = new WeakSet();
  const server = createServer(({ socket }, response) => {
    if (used.has(socket)) return socket.destroy();
    used.add(socket);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = new HttpClient();
  onTestFinished(() => client.close().then(() => server.close()));
  const request = {
    method: 'POST',
    url: new URL(`http://127.0.0.1:${server.address().port}`),
    headers: {},
    isRepeatable,
  };
  await once((await client.send(request)).resume(), 'close');
  const second = client.send(request).then(
    (response) => response.resume().statusCode,
    ({ code }) => code,
  );
  expect(await second).toBe(outcome);
});
