import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from '../../common/collections.js';
import { shellLine } from '../../common/shells.js';
import type { Script } from '../../history/scene.js';
import { freePort, type Listener, listenForHttp, listenForRelays } from './listeners.js';
import { ScriptedServer } from './scripted-server.js';

/** Our stdio server is this relay, so that one scene has one state however often it is started. */
const RELAY = `const socket = require('node:net').connect({ port: Number(process.argv[2]), host: '127.0.0.1', noDelay: true });
process.stdin.pipe(socket).pipe(process.stdout);
for (const event of ['close', 'error']) socket.on(event, () => process.exit());
`;
const PLACEHOLDER = /\{(url|command|config|port)\}/g;
const NAMES_OUR_SERVER = /\{(url|command(\.\.\.)?|config)\}/;

export interface StagePlan {
  script: Script;
  /** The program under test, with placeholders. */
  words: string[];
  env?: Record<string, string>;
  /** How many servers a `{config}` names. */
  upstreams: number;
  only?: string;
}

/** Our servers for one scene, and the words that tell the program under test how to reach them. */
export class Stage {
  /** What all the tokens of this scene begin with. No two scenes share one, so a cache shows nothing. */
  readonly stem = `pc${randomUUID().slice(0, 6)}`;
  readonly servers: [ScriptedServer, ...ScriptedServer[]];
  readonly #listeners: Listener[] = [];
  readonly #values: Record<string, string> = {};
  #relay: string[] = [];
  #folder: string | undefined;

  private constructor(private readonly plan: StagePlan) {
    const { script, only, upstreams } = plan;
    const serverFor = (n: number): ScriptedServer =>
      new ScriptedServer(n === 0 ? script : { ...script, failure: undefined }, `${this.stem}u${n}`, only);
    this.servers = [serverFor(0), ...range(this.#uses('config') ? upstreams - 1 : 0).map((n) => serverFor(n + 1))];
  }

  /** Sets the stage for the time of `work`. */
  static async during<T>(plan: StagePlan, work: (stage: Stage) => Promise<T>): Promise<T> {
    const stage = new Stage(plan);
    try {
      await stage.#open();
      return await work(stage);
    } finally {
      await Promise.all(stage.#listeners.map(({ close }) => close()));
      if (stage.#folder) await rm(stage.#folder, { recursive: true, force: true });
    }
  }

  /** The command to start. With no placeholder for our server, its URL comes last, as in the official suite. */
  get words(): string[] {
    const { words } = this.plan;
    const all = this.#templates.some((text) => NAMES_OUR_SERVER.test(text)) ? words : [...words, '{url}'];
    return all.flatMap((word) => (word === '{command...}' ? this.#relay : [this.fill(word)]));
  }

  get env(): Record<string, string> {
    return Object.fromEntries(Object.entries(this.plan.env ?? {}).map(([name, value]) => [name, this.fill(value)]));
  }

  get relay(): string[] {
    return this.#relay;
  }

  /** Until then, nothing that the program does can depend on the script. */
  get wasAskedForAList(): boolean {
    return this.servers.some(({ requests }) => requests.size > 0);
  }

  /** When the program last asked any of our servers for a page that it had not asked for before, or else 0. */
  get advancedAt(): number {
    return Math.max(0, ...this.servers.flatMap(({ pace }) => pace.lists).map((list) => list.advancedAt));
  }

  fill(text: string): string {
    return text
      .replaceAll('{command...}', '{command}')
      .replace(PLACEHOLDER, (_, name: string) => this.#values[name] ?? '');
  }

  /** The tokens of this scene in a text. */
  tokensIn(text: string): string[] {
    return (text.match(new RegExp(String.raw`${this.stem}u\dl\dn\d{1,7}x`, 'gi')) ?? []).map((token) =>
      token.toLowerCase(),
    );
  }

  get #templates(): string[] {
    return [...this.plan.words, ...Object.values(this.plan.env ?? {})];
  }

  #uses(placeholder: string): boolean {
    return this.#templates.some((word) => word.includes(`{${placeholder}`));
  }

  async #open(): Promise<void> {
    const listen = async (how: typeof listenForHttp, server: ScriptedServer): Promise<number> => {
      const listener = await how(server);
      this.#listeners.push(listener);
      return listener.port;
    };
    this.#values.url = `http://127.0.0.1:${await listen(listenForHttp, this.servers[0])}/mcp`;
    if (this.#uses('command') || this.#uses('config')) {
      this.#folder = await mkdtemp(join(tmpdir(), 'mcp-pagecheck-'));
      const [relay, config] = [join(this.#folder, 'server.cjs'), join(this.#folder, 'mcp.json')];
      const entries: [string, { command: string; args: string[] }][] = [];
      for (const [n, server] of this.servers.entries()) {
        entries.push([
          `pagecheck${n || ''}`,
          { command: process.execPath, args: [relay, String(await listen(listenForRelays, server))] },
        ]);
      }
      await Promise.all([
        writeFile(relay, RELAY),
        writeFile(config, JSON.stringify({ mcpServers: Object.fromEntries(entries) }, null, 2)),
      ]);
      this.#relay = [process.execPath, ...(entries[0]?.[1].args ?? [])];
      // The program runs this line itself, so it is for the system's shell, whichever we use.
      Object.assign(this.#values, { command: shellLine(this.#relay, process.platform === 'win32'), config });
    }
    this.#values.port = String(await freePort());
  }
}
