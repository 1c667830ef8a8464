import type { PlainOptions, ToolCall } from './option-table.js';

/** How to reach one server: `command` for stdio, `url` for HTTP, or `connect` in a program. */
export interface ServerOptions {
  command?: string;
  args?: string[];
  url?: string;
  /** `${VAR}` in a value is read from the environment. */
  headers?: Record<string, string>;
  /** A shell line that starts the HTTP server at `url`. */
  start?: string;
  /** Added to the environment of `command` or `start`. */
  env?: Record<string, string>;
  cwd?: string;
  oauth?: OAuthOptions;
  /** Gives the client end of a transport that has not been started. It is called for each new connection. */
  connect?: () => ClientTransport | Promise<ClientTransport>;
}

/** What we use of a transport of the TypeScript SDK, v1 or v2. */
export interface ClientTransport {
  start(): Promise<void>;
  send(message: object): Promise<void>;
  close(): Promise<void>;
  onmessage?: ((message: never) => void) | undefined;
  onclose?: (() => void) | undefined;
  setProtocolVersion?: ((version: string) => void) | undefined;
}

export interface OAuthOptions {
  flow: 'client-credentials' | 'browser';
  clientId?: string;
  /** Defaults to the variable MCP_PAGECHECK_CLIENT_SECRET. */
  clientSecret?: string;
  scope?: string;
  /** The browser flow's redirect port on 127.0.0.1. Defaults to a free one. */
  redirectPort?: number;
  /** Shows the sign-in page to the user. The browser flow needs it. */
  openBrowser?: (url: string) => void | Promise<void>;
}

/** Where the unpaginated truth comes from. */
export type BaselineOptions =
  | { file: string }
  | { url: string; headers?: Record<string, string> }
  | { command: string }
  | { env: Record<string, string> };

export interface ToolOptions {
  name: string;
  args?: Record<string, unknown>;
  paging?: ToolPaging;
}

/**
 * Overrides for what is otherwise inferred: names of arguments, and dotted paths into the result.
 * For a result in text, `item` is a regular expression, and `id`, `next`, `hasMore` and `total` may be.
 * `items` can name several places with commas between, and `*` in a path stands for every group. An empty value turns a slot off.
 */
export interface ToolPaging {
  cursor?: string;
  offset?: string;
  page?: string;
  firstPage?: number;
  size?: string;
  items?: string;
  id?: string;
  next?: string;
  hasMore?: string;
  total?: string;
  /** The tool that takes the cursor, where that is a second one. */
  nextTool?: string;
  item?: string;
  /** Takes a result apart, in place of all inference about results. It gets the `result` of `tools/call`. */
  read?: (result: unknown) => ToolPage;
}

export interface ToolPage {
  items: unknown[];
  /** The cursor, offset or page number of the next page. */
  next?: unknown;
  hasMore?: boolean;
  total?: number;
}

/** What is known of one tool from earlier runs. It narrows nothing, and vouches for nothing. */
export interface ToolPlan {
  /** They are tried first, and others are looked for if they have gone stale. */
  args?: Record<string, unknown>;
  paging?: ToolPaging;
  /** `plan/kept` fails if the tool is gone or no longer pages. */
  pages?: boolean;
}

export interface Progress {
  server: string;
  list: string;
  check: string;
  /** Requests sent to this list so far. */
  requests: number;
}

/** Everything but the server. docs/cli.md gives each setting's meaning and default. */
export interface SuiteOptions extends PlainOptions {
  baseline?: BaselineOptions;
  tools?: ToolOptions[];
  plan?: Record<string, ToolPlan>;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Every call of a tool that the user has named. */
export function toolCallsIn({ tools = [], setup = [], insert, delete: remove }: SuiteOptions): ToolCall[] {
  return [...tools, ...setup, insert, remove].filter((call) => typeof call === 'object');
}

export interface CheckOptions extends ServerOptions, SuiteOptions {}

/** Connects to the URL, lists as your client does, and gives the names that it ended up with. */
export type ClientFunction = (url: string) => Iterable<unknown> | undefined | Promise<Iterable<unknown> | undefined>;

/** The options of the table that also apply where we play the server. */
export const HOSTING_OPTIONS = [
  'lists',
  'only',
  'skip',
  'protocol',
  'strict',
  'knownFailures',
  'verbose',
  'seed',
  'runs',
  'timeout',
  'startTimeout',
  'concurrency',
] as const;
export const GATEWAY_OPTIONS = [
  ...HOSTING_OPTIONS,
  'sealedCursors',
  'maxPageBytes',
  'maxPages',
  'maxStall',
  'rate',
] as const;

/** `args` and `env` may hold `{url}`, `{command}`, `{command...}`, `{config}` and `{port}`. */
type Program = Pick<ServerOptions, 'command' | 'args' | 'env' | 'cwd'>;

/** Give either `command` or `client`. */
export interface ClientOptions extends Program, Pick<SuiteOptions, (typeof HOSTING_OPTIONS)[number] | 'signal'> {
  client?: ClientFunction;
}

export interface GatewayOptions extends Program, Pick<SuiteOptions, (typeof GATEWAY_OPTIONS)[number] | 'signal'> {
  command: string;
  /** Where the gateway listens, if not on its stdio. It may hold `{port}`. */
  url?: string;
  headers?: Record<string, string>;
}

/** Names and globs, which may come several to a string. A comma between braces belongs to a resource template. */
export const namesIn = (texts: string[] | undefined): string[] | undefined =>
  texts?.flatMap((text) => text.split(/,(?![^{]*\})/).map((name) => name.trim())).filter(Boolean);
