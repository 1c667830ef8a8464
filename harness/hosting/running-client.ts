import { messageOf } from '../errors.js';
import { stringsIn } from '../json.js';
import type { ClientFunction } from '../options.js';
import { clip } from '../text.js';
import { within } from '../time.js';
import { ProcessTree } from '../wire/transports/process.js';
import type { ScriptedServer } from './scripted-server.js';
import type { Stage } from './stage.js';

/** A client under test, however it was started. */
export interface RunningClient {
  /** Resolves when it has ended by itself, with words that complete "the client …". */
  ended: Promise<string>;
  /** The tokens that it has shown, and the end of its output. */
  tokens: Set<string>;
  output(): string | undefined;
  stop(): Promise<void>;
}

/** Longer than any token, so that one which is split between two reads is still found. */
const OVERLAP = 40;

export function startCommand(stage: Stage, cwd: string | undefined): RunningClient {
  const [command = '', ...args] = stage.words;

  // A client that is wired for the official suite lists its tools in this scenario, and refuses one that it does not know.
  const scenario = process.env.MCP_CONFORMANCE_SCENARIO ?? 'initialize';
  const child = new ProcessTree({ command, args, cwd, env: { MCP_CONFORMANCE_SCENARIO: scenario, ...stage.env } });
  child.keepTailOf(child.stdout);
  const tokens = new Set<string>();
  for (const stream of [child.stdout, child.stderr]) {
    let rest = '';
    stream.on('data', (text: string) => {
      for (const token of stage.tokensIn(rest + text)) tokens.add(token);
      rest = (rest + text).slice(-OVERLAP);
    });
  }
  return { ended: child.exited, tokens, output: () => child.tail, stop: () => child.stop({ readsStdin: false }) };
}

/** It cannot be stopped, but its requests fail once the scene is over. */
export function startFunction(stage: Stage, client: ClientFunction): RunningClient {
  const tokens = new Set<string>();
  let output: string | undefined;
  const ended = Promise.resolve(stage.fill('{url}'))
    .then(client)
    .then(
      (names) => {
        for (const token of stage.tokensIn(stringsIn([...(names ?? [])]).join(' '))) tokens.add(token);
        return 'returned';
      },
      (error) => {
        output = clip(messageOf(error), 1000);
        return 'threw';
      },
    );
  return { ended, tokens, output: () => output, stop: async () => {} };
}

export interface Patience {
  /** For the first sign of life, for the first list after that, and for the next request after a list. */
  toStartMs: number;
  toListMs: number;
  quietMs: number;
}

const POLL_MS = 20;

/** Waits until the client ends or goes quiet. Gives how it ended, or undefined if it is still running. */
export async function endOfScene(
  server: ScriptedServer,
  ended: Promise<string>,
  patience: Patience,
  signal: AbortSignal,
): Promise<string | undefined> {
  const began = performance.now();
  const deadline = (): number => {
    if (server.listedAt !== undefined) return server.listedAt + patience.quietMs;
    return server.heardAt === undefined ? began + patience.toStartMs : server.heardAt + patience.toListMs;
  };
  let ending: string | undefined;
  const over = ended.then((how) => (ending = how));
  while (ending === undefined && performance.now() < deadline()) {
    await within(POLL_MS, over);
    signal.throwIfAborted();
  }
  return ending;
}
