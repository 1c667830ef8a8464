import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { within } from '../../../common/time.js';

const SIGN_IN_MINUTES = 5;

export interface RedirectListener {
  url: string;
  port: number;
  state: string;
  /** Waits for the browser to come back, and gives the query that it brought. */
  response(): Promise<URLSearchParams>;
  close(): void;
}

/** The loopback address that the authorization server sends the browser back to. */
export async function listenForRedirect(
  wantedPort: number | undefined,
  state: string,
  signal: AbortSignal,
): Promise<RedirectListener> {
  const server = createServer();
  const returned = new Promise<URLSearchParams>((resolve) => {
    signal.addEventListener('abort', () => resolve(new URLSearchParams({ error: 'interrupted' })), { once: true });
    server.on('request', (request, response) => {
      const query = new URLSearchParams(request.url?.split('?')[1]);
      const ours = query.get('state') === state;
      response.writeHead(ours ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' });
      response.end(ours ? 'You can close this tab and return to mcp-pagecheck.' : 'Unknown sign-in.');
      if (ours) resolve(query);
    });
  });
  await once(server.listen(wantedPort ?? 0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    url: `http://127.0.0.1:${port}/callback`,
    port,
    state,
    async response() {
      const query = await within(SIGN_IN_MINUTES * 60_000, returned);
      if (!query) throw new Error(`nobody signed in within ${SIGN_IN_MINUTES} minutes`);
      return query;
    },
    close: () => void server.close().closeAllConnections(),
  };
}
