import { messageOf } from '../../common/errors.js';
import { stringsIn } from '../../common/json.js';
import { clip } from '../../common/text.js';
import type { ClientFunction } from '../../settings/options.js';
import { ProcessTree } from '../../wire/transports/process.js';
import type { Stage } from '../server/stage.js';

/** A client under test, however it was started. */
export interface RunningClient {
  /** Resolves when it has ended by itself, with words that complete "the client …". */
  ended: Promise<string>;
  names: Names;
  /** The end of its output. */
  output(): string | undefined;
  stop(): Promise<void>;
}

/** For a client that a person starts. It is told how to reach our server, and resolves if the person is done. */
export type Waiter = (url: string, relay: string[]) => Promise<void>;

/** The tokens that a client has shown, and when it last showed a new one. */
class Names {
  readonly tokens = new Set<string>();
  latestAt: number | undefined;

  constructor(private readonly stage: Stage) {}

  findIn(text: string): void {
    const before = this.tokens.size;
    for (const token of this.stage.tokensIn(text)) this.tokens.add(token);
    if (this.tokens.size > before) this.latestAt = performance.now();
  }
}

/** Longer than any token, so that one which is split between two reads is still found. */
const OVERLAP = 40;

export function startCommand(stage: Stage, cwd: string | undefined): RunningClient {
  const [command = '', ...args] = stage.words;
  const env = {
    // A client that is wired for the official suite lists its tools in this scenario, and refuses one that it does not know.
    MCP_CONFORMANCE_SCENARIO: process.env.MCP_CONFORMANCE_SCENARIO ?? 'initialize',
    // Python holds back what it prints to a pipe, and loses it when we end the process.
    PYTHONUNBUFFERED: '1',
    ...stage.env,
  };
  const child = new ProcessTree({ command, args, cwd, env });
  child.keepTailOf(child.stdout);
  const names = new Names(stage);
  for (const stream of [child.stdout, child.stderr]) {
    let rest = '';
    stream.on('data', (text: string) => {
      names.findIn(rest + text);
      rest = (rest + text).slice(-OVERLAP);
    });
  }
  return { ended: child.exited, names, output: () => child.tail, stop: () => child.stop({ readsStdin: false }) };
}

/** It cannot be stopped, but its requests fail once the scene is over. */
export function startFunction(stage: Stage, client: ClientFunction): RunningClient {
  const names = new Names(stage);
  let output: string | undefined;
  const ended = Promise.resolve(stage.fill('{url}'))
    .then(client)
    .then((given) => {
      names.findIn(stringsIn([...(given ?? [])]).join(' '));
      return 'returned';
    })
    .catch((error: unknown) => {
      output = clip(messageOf(error), 1000);
      return 'threw';
    });
  return { ended, names, output: () => output, stop: async () => {} };
}

export function startWaiting(stage: Stage, waiter: Waiter): RunningClient {
  const ended = waiter(stage.fill('{url}'), stage.relay).then(() => 'was given no more time');
  return { ended, names: new Names(stage), output: () => undefined, stop: async () => {} };
}
