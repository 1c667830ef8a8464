// Under Wine, Node cannot open a Unix pipe as process.stdout. So this gives another Node real Windows pipes, and copies them.
const { spawn } = require('node:child_process');
const { writeSync } = require('node:fs');

// Closing any socket reads these, which would open them.
for (const name of ['stdout', 'stderr']) Object.defineProperty(process, name, { value: undefined });

const child = spawn(process.execPath, process.argv.slice(2));
child.stdin.end();
child.stdout.on('data', (chunk) => writeSync(1, chunk));
child.stderr.on('data', (chunk) => writeSync(2, chunk));
child.on('close', (code) => process.exit(code ?? 1));
