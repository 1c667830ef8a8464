// Prints the tools that one call of listTools() gives: node sdk.mjs (1 | 2) URL. Version 2 speaks both eras.
const [major, url] = process.argv.slice(2);

const { Client, StreamableHTTPClientTransport } =
  major === '2'
    ? await import('@modelcontextprotocol/client')
    : {
        ...(await import('@modelcontextprotocol/sdk/client/index.js')),
        ...(await import('@modelcontextprotocol/sdk/client/streamableHttp.js')),
      };

const client = new Client({ name: `sdk-${major}`, version: '1' }, { versionNegotiation: { mode: 'auto' } });
await client.connect(new StreamableHTTPClientTransport(new URL(url)));
try {
  for (const { name } of (await client.listTools()).tools) console.log(name);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
await client.close();
