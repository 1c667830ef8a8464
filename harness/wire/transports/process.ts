import type { ChildProcess } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { execa, execaSync } from 'execa';
import { sleep, within } from '../../common/time.js';

export interface ProcessSpec {
  command: string;
  /** Without arguments, `command` is a shell line. */
  args?: string[];
  /** Added to our own variables. `undefined` takes one away. */
  env?: Record<string, string | undefined>;
  cwd?: string;
}

const WINDOWS = process.platform === 'win32';
const TAIL_CHARACTERS = 2000;
const TASKKILL_MS = 10_000;
const GRACE_MS = { afterStdin: 200, afterTerm: 1000, afterKill: 300, forOutput: 100, afterPipesClose: 50 };

/** If the program exits in the middle of a run, these must not outlive it. */
const running = new Set<ProcessTree>();
process.once('exit', () => {
  for (const tree of running) tree.kill();
});

/** A server's process and all that it starts, as one process group, so that wrappers leave nothing behind. */
export class ProcessTree {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves once the process has ended, with words that complete "the server …". */
  readonly exited: Promise<string>;
  readonly #pid: number | undefined;
  readonly #child: Pick<ChildProcess, 'exitCode' | 'signalCode' | 'unref'>;

  #tail = '';
  #stopping: Promise<void> | undefined;
  #arePipesClosed = false;

  constructor({ command, args, env, cwd }: ProcessSpec) {
    const child = execa(command, args ?? [], {
      shell: args ? false : process.env.MCP_PAGECHECK_SHELL || true,
      env,
      cwd,
      detached: !WINDOWS,
      cleanup: false,
      buffer: false,
      reject: false,
    });
    this.#pid = child.pid;
    this.#child = child;
    this.stdin = child.stdin.on('error', () => {});
    this.stdout = child.stdout;
    this.stderr = child.stderr;
    this.keepTailOf(child.stderr);
    running.add(this);

    const finished = child.then(({ exitCode, signal, code, originalMessage }) => {
      this.#arePipesClosed = true;
      if (this.#pid !== undefined) return describeExit(exitCode, signal);
      if (cwd && originalMessage?.includes('"cwd"')) return `could not be started: there is no folder ${cwd}`;
      const hint = command.includes(' ')
        ? ' (give the command and its arguments as separate words, without quotes)'
        : '';
      return `could not be started: ${code === 'ENOENT' ? `the command "${command}" was not found${hint}` : originalMessage}`;
    });
    // A grandchild can hold the pipes open after the process itself has gone.
    const gone = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(describeExit(code, signal)));
    }).then(async (how) => (await within(GRACE_MS.forOutput, finished)) ?? how);
    this.exited = Promise.race([finished, gone]);
  }

  /** The last lines of the server's own output. */
  get tail(): string | undefined {
    return this.#tail.trimEnd().split('\n').slice(-15).join('\n') || undefined;
  }

  keepTailOf(stream: Readable): void {
    stream.setEncoding('utf8').on('data', (text: string) => {
      const all = this.#tail + text;
      this.#tail = all.length > TAIL_CHARACTERS ? `…${all.slice(-TAIL_CHARACTERS)}` : all;
    });
  }

  /** Only a process that `readsStdin` takes the end of it as the sign to stop. */
  stop({ readsStdin = true } = {}): Promise<void> {
    this.#stopping ??= this.#escalate(readsStdin);
    return this.#stopping;
  }

  kill(): void {
    this.#signal('SIGKILL');
  }

  async #escalate(readsStdin: boolean): Promise<void> {
    this.stdin.end();
    if (readsStdin) await within(GRACE_MS.afterStdin, this.exited);
    if (this.#signal('SIGTERM') && !(await this.#goneWithin(GRACE_MS.afterTerm))) {
      this.kill();
      await this.#goneWithin(GRACE_MS.afterKill);
    }
    running.delete(this);
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
    // A process that nothing could end must not keep ours alive.
    this.#child.unref();
  }

  /** In a container with no init, ended orphans stay in the group as zombies. Closed pipes show that they have ended. */
  async #goneWithin(ms: number): Promise<boolean> {
    for (let deadline = performance.now() + ms; performance.now() < deadline; await sleep(5)) {
      if (!this.#signal(0)) return true;
      if (this.#arePipesClosed) deadline = Math.min(deadline, performance.now() + GRACE_MS.afterPipesClose);
    }
    return false;
  }

  /** False if nothing is left to signal. */
  #signal(signal: NodeJS.Signals | 0): boolean {
    if (this.#pid === undefined) return false;
    try {
      if (!WINDOWS) process.kill(-this.#pid, signal);
      // Windows soon gives the id of an ended process to another.
      else if (this.#child.exitCode !== null || this.#child.signalCode !== null) return false;
      else if (signal === 0 || !killsTree(this.#pid)) process.kill(this.#pid, signal);
      return true;
    } catch {
      return false;
    }
  }
}

/** False if `taskkill` is missing, refused or stuck. */
const killsTree = (pid: number): boolean =>
  !execaSync('taskkill', ['/pid', String(pid), '/T', '/F'], { reject: false, timeout: TASKKILL_MS }).failed;

function describeExit(code: number | null | undefined, signal: string | null | undefined): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
