import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { PACKAGE } from '../harness/common/package.js';
import { OPTIONS } from '../harness/settings/option-table.js';
import { GATEWAY_OPTIONS, HOSTING_OPTIONS } from '../harness/settings/options.js';
import type { HostedFlags } from './commands/hosted.js';
import type { SampleFlags } from './commands/sample.js';
import type { ServeFlags } from './commands/serve.js';
import { pair, wholeNumber } from './flag-values.js';
import { addCheckFlags, addHostedFlags, addReportFlags, type CheckFlags, DEFAULT_SETTINGS } from './flags.js';
import type { ReportFlags } from './formats.js';
import { refuseSingleQuotes } from './single-quotes.js';

const EXAMPLES = `
Examples:
  mcp-pagecheck init -- node server.js    explore, and write pagecheck.json
  mcp-pagecheck                           check what that file names
  mcp-pagecheck --explore --quick -- node server.js
  mcp-pagecheck http://localhost:3000/mcp --html report.html
  mcp-pagecheck --baseline-env PAGE_SIZE=100000 -- python server.py
  mcp-pagecheck --tool search --tool-args '{"query":"a"}' -- node server.js
  mcp-pagecheck client -- node my-client.js {url}
  mcp-pagecheck gateway -- mcp-remote {url} --allow-http

Exit codes: 0 passed, 1 a check failed, 2 bad usage or inconclusive, 130 interrupted.`;

const PLACEHOLDERS = `
In the command, these stand for our server. With none of them, its URL is added at the end.
  {url}          its URL
  {command}      a command that serves it on stdio, as one shell line
  {command...}   the same, as separate arguments
  {config}       a file with "mcpServers"; for a gateway it names two servers
  {port}         a free port`;

/** Each command is loaded only when it runs, to keep start-up short. */
export async function runProgram(argv: string[]): Promise<void> {
  refuseSingleQuotes(argv);
  const divider = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const serverCommand = argv.slice(divider + 1);

  const program = new Command(PACKAGE.name)
    .description(
      'Checks that a model can get all that an MCP server has: no list or tool result is cut, and paging loses and repeats nothing.',
    )
    .usage(
      '[init] [options] -- <command> [args...]\n       mcp-pagecheck [init] [options] <url>\n       mcp-pagecheck [options]',
    )
    .exitOverride()
    // The value after a mistyped flag may be a secret.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=']*)=[\s\S]*'/, "$1'")) })
    .enablePositionalOptions()
    .showHelpAfterError('Run "mcp-pagecheck --help" for the options. A server\'s own options go after "--".')
    .addHelpText('after', EXAMPLES);

  addReportFlags(addCheckFlags(program))
    .optionsGroup('Options:')
    .version(PACKAGE.version)
    .argument('[url...]')
    .action(async (words: string[], flags: CheckFlags) => {
      if (argv.length === 0 && !existsSync(DEFAULT_SETTINGS)) program.help({ error: true });
      await (await import('./commands/check.js')).check(words, serverCommand, flags);
    });

  addReportFlags(addCheckFlags(program.command('init')))
    .description(`explore a server, and write ${DEFAULT_SETTINGS} for later runs`)
    .usage('[options] [-- <command> [args...] | <url>]')
    .argument('[url...]')
    .action(async (words: string[], _flags: unknown, own: Command) =>
      // Flags may also stand before the word "init".
      (await import('./commands/init.js')).init(words, serverCommand, own.optsWithGlobals<CheckFlags>()),
    );

  const client = program
    .command('client')
    .description('check that a client follows cursors')
    .usage('[options] -- <command> [args...]')
    .addHelpText('after', PLACEHOLDERS)
    .option('--wait', 'print a URL, and judge the client that you connect to it');
  addHostedFlags(client, HOSTING_OPTIONS).action(async (flags: HostedFlags) =>
    (await import('./commands/hosted.js')).client(serverCommand, flags),
  );

  const gateway = program
    .command('gateway')
    .description('check that a gateway passes whole lists on')
    .usage('[options] -- <command> [args...]')
    .addHelpText('after', PLACEHOLDERS)
    .option('--url <url>', 'where the gateway listens, if not on its stdio; it may hold {port}')
    .option('--header <"K: V">', 'send an HTTP header to that URL', pair('--header', ':'));
  addHostedFlags(gateway, GATEWAY_OPTIONS).action(async (flags: HostedFlags) =>
    (await import('./commands/hosted.js')).gateway(serverCommand, flags),
  );

  for (const role of ['client', 'gateway'] as const) {
    program
      .command(`sample-${role}`)
      .description(`run the reference ${role} against the server at a URL`)
      .argument('[url]')
      .option('--modern', 'speak 2026-07-28 to that server')
      .option('--fault <name>', 'switch on a fault; "list" shows them')
      .action(async (url: string | undefined, flags: SampleFlags) =>
        (await import('./commands/sample.js')).sample(role, url, flags),
      );
  }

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
