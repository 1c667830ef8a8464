import { ServerError } from '../../../common/errors.js';
import { sleep, within } from '../../../common/time.js';
import type { Settings } from '../../../settings/settings.js';
import type { NoAnswer } from '../channel.js';
import { type ProcessSpec, ProcessTree } from '../process.js';
import { HttpClient, type HttpResponse } from './client.js';
import { withDeadline } from './deadline.js';

const POLL_MS = 25;
const PROBE_MS = 2000;

/** The HTTP server of `--start`: started when needed, and again after it has died. */
export class StartedServer {
  #process: ProcessTree | undefined;

  constructor(
    private readonly spec: ProcessSpec,
    private readonly url: URL,
    private readonly settings: Settings,
  ) {}

  get tail(): string | undefined {
    return this.#process?.tail;
  }

  async ensureRunning(): Promise<void> {
    const answers = await this.#answers();
    if (answers && this.#process) return;
    if (answers) {
      throw new ServerError(`Something already answers at ${this.url.origin}. Stop it, or leave out --start.`);
    }
    await this.stop();
    const server = new ProcessTree(this.spec);
    this.#process = server;
    server.keepTailOf(server.stdout);

    const { startTimeout, signal } = this.settings;
    const deadline = performance.now() + startTimeout;
    while (!(await this.#answers())) {
      const exit = await within(POLL_MS, server.exited);
      signal.throwIfAborted();
      // Exit code 0 can be a launcher that left the server running in the background.
      if (exit === 'exited with code 0') await sleep(POLL_MS);
      else if (exit) throw new ServerError(`The --start command ${exit} before the server answered.`, server.tail);
      if (performance.now() > deadline) {
        throw new ServerError(`Nothing answered at ${this.url.origin} within ${startTimeout} ms.`, server.tail);
      }
    }
  }

  async isDown(): Promise<boolean> {
    // A dying process may still accept a connection, and then drop it.
    let outcome = await this.#probe();
    if ('kind' in outcome && outcome.kind === 'lost') outcome = await this.#probe();
    return 'kind' in outcome && outcome.kind === 'down';
  }

  async stop(): Promise<void> {
    const server = this.#process;
    this.#process = undefined;
    await server?.stop({ readsStdin: false });
  }

  /** Any response counts, except those of a gateway or a server that says it is not ready. */
  async #answers(): Promise<boolean> {
    const outcome = await this.#probe();
    return 'statusCode' in outcome && outcome.statusCode < 502;
  }

  async #probe(): Promise<HttpResponse | NoAnswer> {
    const client = new HttpClient();
    const request = { method: 'POST', url: this.url, headers: { 'content-type': 'application/json' }, body: '{}' };
    const outcome = await withDeadline(PROBE_MS, (deadline) => client.send({ ...request, deadline }));
    await client.close();
    return outcome;
  }
}
