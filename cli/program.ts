import { Command, Option } from 'commander';
import { OPTIONS } from '../harness/option-table.js';
import { PACKAGE } from '../harness/package.js';
import type { ServeFlags } from './commands/serve.js';
import { wholeNumber } from './flag-values.js';
import { addCheckFlags, addReportFlags, type CheckFlags } from './flags.js';
import type { ReportFlags } from './formats.js';

const EXAMPLES = `
Examples:
  mcp-pagecheck -- node server.js
  mcp-pagecheck http://localhost:3000/mcp --html report.html
  mcp-pagecheck --baseline-env PAGE_SIZE=100000 -- python server.py
  mcp-pagecheck --tool search --tool-args '{"query":"a"}' -- node server.js

Exit codes: 0 passed, 1 a check failed, 2 bad usage or inconclusive, 130 interrupted.`;

/** Each command is loaded only when it runs, to keep start-up short. */
export async function runProgram(argv: string[]): Promise<void> {
  const divider = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const serverCommand = argv.slice(divider + 1);

  const program = new Command(PACKAGE.name)
    .description(
      'Checks that an MCP server pages correctly: it ends, repeats nothing, loses nothing, and refuses forged cursors.',
    )
    .usage('[options] -- <command> [args...]\n       mcp-pagecheck [options] <url>')
    .version(PACKAGE.version)
    .exitOverride()
    // The value after a mistyped flag may be a secret.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=[\s\S]*'/, "$1'")) })
    .enablePositionalOptions()
    .showHelpAfterError('Run "mcp-pagecheck --help" for the options. A server\'s own options go after "--".')
    .addHelpText('after', EXAMPLES);

  addReportFlags(addCheckFlags(program))
    .argument('[url...]')
    .action(async (words: string[], flags: CheckFlags) => {
      if (argv.length === 0) program.help({ error: true });
      await (await import('./commands/check.js')).check(words, serverCommand, flags);
    });

  program
    .command('demo')
    .description('check the reference server, sound and faulty')
    .option('--html <file>', 'where to write the report of the faulty run (default: a temporary folder)')
    .action(async (flags: ReportFlags) => (await import('./commands/demo.js')).demo(flags.html));

  program
    .command('serve')
    .description('run the reference server, on stdio or loopback HTTP')
    .option('--http <port>', 'serve HTTP on 127.0.0.1 and print the URL; 0 picks a port', wholeNumber(0, 65_535))
    .option('--items <n>', 'books in the shop (default: 100)', wholeNumber(0, 2_000_000))
    .addOption(
      new Option('--page-size <n>', 'items a page (default: 10)').env('BOOKSHOP_PAGE_SIZE').argParser(wholeNumber(1)),
    )
    .addOption(new Option('--era <era>', 'protocol era (default: legacy)').choices(['legacy', 'modern', 'dual']))
    .option('--fault <name>', 'switch on a fault; "list" shows them')
    .action(async (flags: ServeFlags) => (await import('./commands/serve.js')).serve(flags));

  program
    .command('explain')
    .description('list the checks, or explain one')
    .argument('[check]')
    .action(async (id?: string) => (await import('./commands/explain.js')).explain(id));

  addReportFlags(program.command('report'))
    .description('render a report that --json wrote')
    .option(OPTIONS.verbose.flag, OPTIONS.verbose.help)
    .argument('<json>')
    .action(async (path: string, flags: ReportFlags) => (await import('./commands/report.js')).report(path, flags));

  await program.parseAsync(argv.slice(0, divider), { from: 'user' });
}
