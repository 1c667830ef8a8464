/** One call of a tool. On the command line it is the name, a space, and the arguments as JSON. */
export interface ToolCall {
  name: string;
  args?: Record<string, unknown>;
}

/** An item that this run has inserted. */
export interface InsertedItem {
  token: string;
  /** Its identity, and the item itself as the list gave it. */
  id: string;
  item: unknown;
}

/** The value that each kind of option holds. */
interface Values {
  switch: boolean;
  whole: number;
  positive: number;
  text: string;
  /** The flag takes several with commas between, and may be repeated. */
  words: string[];
  /** The flags of these may be repeated. */
  texts: string[];
  calls: ToolCall[];
  headers: Record<string, string>;
  variables: Record<string, string>;
  /** The same, but a program or a settings file may give any JSON. */
  values: Record<string, unknown>;
  insert: ToolCall | ((token: string) => unknown);
  delete: ToolCall | ((inserted: InsertedItem) => unknown);
}

export interface Option {
  kind: keyof Values;
  flag: string;
  help: string;
  group: 'What to check' | 'Baseline' | 'Changes, callers and replicas' | 'Verdict' | 'Effort';
  min?: number;
  max?: number;
  /** A command that repeats a finding carries the option: always, or for these checks and families. */
  repeated?: true | string[];
}

/**
 * The plain options. A row here is the option's type in the API, its key in a settings file, its flag,
 * and its place in a reproduction command.
 */
export const OPTIONS = {
  lists: { kind: 'words', flag: '--list <method>', group: 'What to check', help: 'only this list, such as tools/list' },
  only: {
    kind: 'words',
    flag: '--only <id>',
    group: 'What to check',
    help: 'only this check, or a family such as forged',
  },
  skip: { kind: 'words', flag: '--skip <id>', group: 'What to check', help: 'leave out this check or family' },
  protocol: {
    kind: 'text',
    flag: '--protocol <revision>',
    group: 'What to check',
    help: 'only this revision (default: each era that the server speaks)',
  },
  allowWrites: {
    kind: 'switch',
    flag: '--allow-writes',
    group: 'What to check',
    help: 'call a tool that is not marked read-only',
    repeated: true,
  },
  allTools: {
    kind: 'switch',
    flag: '--all-tools',
    group: 'What to check',
    help: 'also check each read-only tool that looks paged and needs no arguments',
  },
  explore: {
    kind: 'switch',
    flag: '--explore',
    group: 'What to check',
    help: 'also read each read-only tool, with arguments found through the others, and check that all of it is in reach',
    repeated: ['tool/filters', 'tool/other-query', 'tool/size-bounds', 'tool/cut', 'plan'],
  },
  arguments: {
    kind: 'values',
    flag: '--arg <[TOOL.]NAME=VALUE>',
    group: 'What to check',
    help: 'give this argument a value, in one tool or in all',
  },
  dryRun: {
    kind: 'switch',
    flag: '--dry-run',
    group: 'What to check',
    help: 'say which tools would be called and why, and call none',
  },
  assumeReadOnly: {
    kind: 'texts',
    flag: '--assume-read-only <glob>',
    group: 'What to check',
    help: 'treat these tools as read-only; a glob covers those whose names read, and those with a position and no verb of writing',
    repeated: true,
  },
  skipTools: {
    kind: 'texts',
    flag: '--skip-tool <glob>',
    group: 'What to check',
    help: 'never call these tools, and do not count them',
    repeated: true,
  },
  cursorAge: {
    kind: 'positive',
    flag: '--cursor-age <seconds>',
    group: 'What to check',
    help: 'keep a cursor of each list unused for this long, then send it',
    repeated: ['stable/aged'],
  },
  setup: {
    kind: 'calls',
    flag: '--setup <"TOOL JSON">',
    group: 'What to check',
    help: 'call this first on each connection',
    repeated: true,
  },
  insert: {
    kind: 'insert',
    flag: '--insert <"TOOL JSON">',
    group: 'Changes, callers and replicas',
    help: 'add an item that holds {token} through this tool',
    repeated: ['change'],
  },
  delete: {
    kind: 'delete',
    flag: '--delete <"TOOL JSON">',
    group: 'Changes, callers and replicas',
    help: 'remove that item again, by {id}, {token} or {item.PATH}',
    repeated: ['change'],
  },
  insertCommand: {
    kind: 'text',
    flag: '--insert-command <cmd>',
    group: 'Changes, callers and replicas',
    help: 'add it by a shell line, which gets $PAGECHECK_TOKEN',
    repeated: ['change'],
  },
  deleteCommand: {
    kind: 'text',
    flag: '--delete-command <cmd>',
    group: 'Changes, callers and replicas',
    help: 'remove it by a shell line, which also gets $PAGECHECK_ID and $PAGECHECK_ITEM',
    repeated: ['change'],
  },
  otherHeaders: {
    kind: 'headers',
    flag: '--other-header <"K: V">',
    group: 'Changes, callers and replicas',
    help: "a second caller has this header in place of the first one's",
    repeated: ['scope', 'cache/private-data'],
  },
  otherEnv: {
    kind: 'variables',
    flag: '--other-env <K=V>',
    group: 'Changes, callers and replicas',
    help: "a second caller's stdio server has this variable",
    repeated: ['scope', 'cache/private-data'],
  },
  replicas: {
    kind: 'texts',
    flag: '--replica <url>',
    group: 'Changes, callers and replicas',
    help: 'another instance of the same server',
    repeated: ['stable/replicas'],
  },
  saveBaseline: {
    kind: 'text',
    flag: '--save-baseline <file>',
    group: 'Baseline',
    help: 'keep the walked lists as a baseline',
  },
  strict: { kind: 'switch', flag: '--strict', group: 'Verdict', help: 'warnings fail the run', repeated: true },
  sealedCursors: {
    kind: 'switch',
    flag: '--sealed-cursors',
    group: 'Verdict',
    help: 'any edited cursor that is served fails',
    repeated: true,
  },
  requirePaging: {
    kind: 'switch',
    flag: '--require-paging',
    group: 'Verdict',
    help: 'exit 2 if no list has a second page',
  },
  requireCoverage: {
    kind: 'switch',
    flag: '--require-coverage',
    group: 'Verdict',
    help: 'with --explore or --all-tools, exit 2 unless each tool that looks paged is checked or skipped',
  },
  maxPageBytes: {
    kind: 'whole',
    flag: '--max-page-bytes <n>',
    group: 'Verdict',
    help: 'the most that a page of the default size may take',
    repeated: ['walk/page-bytes'],
  },
  knownFailures: {
    kind: 'text',
    flag: '--known-failures <file>',
    group: 'Verdict',
    help: 'findings that do not fail the run',
  },
  verbose: {
    kind: 'switch',
    flag: '--verbose',
    group: 'Verdict',
    help: 'print every check, with the reason for each skip',
  },
  quick: {
    kind: 'switch',
    flag: '--quick',
    group: 'Effort',
    help: 'make 25 calls for each paging tool, and send lists their fixed cases only',
    repeated: true,
  },
  seed: {
    kind: 'whole',
    flag: '--seed <n>',
    group: 'Effort',
    help: 'generator seed (default: random)',
    min: Number.MIN_SAFE_INTEGER,
    max: Number.MAX_SAFE_INTEGER,
    repeated: true,
  },
  runs: {
    kind: 'whole',
    flag: '--runs <n>',
    group: 'Effort',
    help: 'generated cases a property (default: 12 to 100; tools: 10)',
    repeated: true,
  },
  timeout: {
    kind: 'whole',
    flag: '--timeout <ms>',
    group: 'Effort',
    help: 'time for one request (default: 10000)',
    repeated: true,
  },
  startTimeout: {
    kind: 'whole',
    flag: '--start-timeout <ms>',
    group: 'Effort',
    help: 'time for the server to start (default: 60000)',
    repeated: true,
  },
  maxPages: {
    kind: 'whole',
    flag: '--max-pages <n>',
    group: 'Effort',
    help: 'pages a walk (default: 100000; tools: 50)',
    repeated: true,
  },
  maxCalls: {
    kind: 'whole',
    flag: '--max-calls <n>',
    group: 'Effort',
    help: 'tool calls in all (default with --explore: 300 for each paging tool)',
    repeated: true,
  },
  maxStall: {
    kind: 'whole',
    flag: '--max-stall <n>',
    group: 'Effort',
    help: 'pages in a row with no new item (default: 200; tools: 20)',
    repeated: true,
  },
  concurrency: {
    kind: 'whole',
    flag: '--concurrency <n>',
    group: 'Effort',
    help: 'requests in flight (default: stdio 128, HTTP 16, tools 4)',
    repeated: true,
  },
  rate: {
    kind: 'positive',
    flag: '--rate <n>',
    group: 'Effort',
    help: 'requests a second (default: no limit)',
    repeated: true,
  },
  callRate: {
    kind: 'positive',
    flag: '--call-rate <n>',
    group: 'Effort',
    help: 'tool calls a second (default: no limit)',
    repeated: true,
  },
} as const satisfies Record<string, Option>;

export type PlainOptions = { -readonly [Key in keyof typeof OPTIONS]?: Values[(typeof OPTIONS)[Key]['kind']] };

export const OPTION_ROWS = Object.entries(OPTIONS) as [keyof PlainOptions, Option][];

/** The bounds of a whole number, unless its row gives others. Timers overflow beyond the upper one. */
export const WHOLE = { min: 1, max: 2 ** 31 - 1 };

export const flagName = ({ flag }: Option): string => flag.split(' ')[0] as string;
