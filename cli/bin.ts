#!/usr/bin/env node
import module from 'node:module';
import { CommanderError } from 'commander';
import { messageOf, UsageError } from '../harness/common/errors.js';
import { printable } from '../reports/text.js';
import { runProgram } from './program.js';

// From Node 22, this keeps the compiled form of the chunks that are loaded next.
(module as { enableCompileCache?: () => void }).enableCompileCache?.();

// A reader that has seen enough, such as `head`, is no reason to leave a server running.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await runProgram(process.argv.slice(2));
} catch (error) {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (!(error instanceof CommanderError)) {
    const kind = error instanceof UsageError ? 'error' : 'internal error (please report it)';
    process.stderr.write(`${kind}: ${printable(messageOf(error))}\n`);
  }
}
