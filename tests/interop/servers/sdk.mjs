// A stock McpServer of either TypeScript SDK: `sdk.mjs 1|2 stdio|http`.
import { createServer } from 'node:http';

const [version, transport] = process.argv.slice(2);
const { McpServer } = await import(
  version === '1' ? '@modelcontextprotocol/sdk/server/mcp.js' : '@modelcontextprotocol/server'
);

function build() {
  const server = new McpServer({ name: 'stock', version: '1.0.0' });
  for (const name of ['one', 'two', 'three']) {
    server.registerTool(name, { description: name }, () => ({ content: [] }));
    server.registerPrompt(name, { description: name }, () => ({ messages: [] }));
    server.registerResource(name, `stock://${name}`, {}, () => ({ contents: [] }));
  }
  return server;
}

function listen(handler) {
  const http = createServer(handler).listen(0, '127.0.0.1', () =>
    console.log(`http://127.0.0.1:${http.address().port}/mcp`),
  );
}

const ways = {
  async '1 stdio'() {
    const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
    await build().connect(new StdioServerTransport());
  },
  async '1 http'() {
    const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
    listen(async (request, response) => {
      const stateless = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      await build().connect(stateless);
      await stateless.handleRequest(request, response);
    });
  },
  async '2 stdio'() {
    (await import('@modelcontextprotocol/server/stdio')).serveStdio(build);
  },
  async '2 http'() {
    const [{ createMcpHandler }, { toNodeHandler }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('@modelcontextprotocol/node'),
    ]);
    listen(toNodeHandler(createMcpHandler(build)));
  },
};

await ways[`${version} ${transport}`]();
