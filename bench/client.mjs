// A correct client that asks for its first page 0.3 s into its life, and is busy until then.

const call = async (method, params) => {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  return (await (await fetch(process.argv[2], { method: 'POST', body })).json()).result;
};

await call('initialize', { protocolVersion: '2025-11-25' });
// Loading fetch is part of its start, so the rest of the 0.3 s comes after the first call.
while (performance.now() < 300);

const names = [];
let cursor;
for (let pages = 0; pages < 1000; pages++) {
  const page = await call('tools/list', { cursor });
  names.push(...page.tools.map(({ name }) => name));
  cursor = page.nextCursor;
  if (cursor === undefined) break;
}
console.log(names.join('\n'));
