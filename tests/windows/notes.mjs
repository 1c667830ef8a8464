// A server of the notes in the current folder. "add" and "remove" change them, and "stays" outlives its stdin.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [verb, name] = process.argv.slice(2);
const added = () => (existsSync('notes.txt') ? readFileSync('notes.txt', 'utf8').split('\n').filter(Boolean) : []);

function resultOf({ method, params }) {
  if (method === 'initialize') return { protocolVersion: params.protocolVersion, capabilities: { prompts: {} } };
  if (method !== 'prompts/list') return undefined;
  const rest = [...'abcxyz', ...added()].sort().filter((each) => each > (params?.cursor ?? ''));
  return { prompts: rest.slice(0, 3).map((each) => ({ name: each })), nextCursor: rest[3] && rest[2] };
}

if (verb === 'add') {
  appendFileSync('notes.txt', `${name}\n`);
  appendFileSync('added.txt', `${name}\n`);
} else if (verb === 'remove') {
  writeFileSync(
    'notes.txt',
    added()
      .flatMap((each) => (each === name ? [] : `${each}\n`))
      .join(''),
  );
} else {
  appendFileSync('pids.txt', `${process.pid}\n`);
  if (verb === 'stays') setTimeout(() => {}, 120_000);
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    const result = resultOf(message);
    const body = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
    if (message.id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id: message.id, ...body }));
  }
}
