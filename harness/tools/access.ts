import type { JsonObject } from '../common/json.js';
import { canonicalJson, valueAt } from '../common/json.js';
import type { PagingUse } from '../gate/gate.js';
import { Gate } from '../gate/gate.js';
import { resultIn } from '../inference/result.js';
import type { Failure, PageRequest } from '../paging/paged-list.js';
import type { Tool } from '../schema/tool.js';
import { secretsIn } from '../secrets/in-results.js';
import { isNamedForSecrets } from '../secrets/names.js';
import type { Call, Connection } from '../wire/protocol/connection.js';
import type { Reply } from '../wire/transports/channel.js';
import type { MeteredCall } from './allowance.js';
import { Allowance } from './allowance.js';
import { readCatalogue } from './catalogue.js';
import type { Roster } from './roster.js';
import { rosterOf } from './roster.js';
import { requestFor } from './route.js';

/** Lets one piece of work have the server to itself. */
export interface Turns {
  shared<T>(work: () => Promise<T>): Promise<T>;
  exclusive<T>(work: () => Promise<T>): Promise<T>;
}

/** An error in a body is short. */
const LONGEST_REFUSAL = 2000;

/** The only maker of the calls that the suite chooses. Each passes the gate, and waits while the server serves none. */
export class ToolAccess {
  readonly gate: Gate;
  /** What kept the latest reading of the catalogue from its end. */
  catalogueFailure: Failure | undefined;
  readonly #allowance: Allowance;

  constructor(
    readonly connection: Connection,
    readonly turns: Turns,
  ) {
    const { context } = connection;
    this.gate = new Gate(() => this.#readRoster(), context.secrets);
    this.#allowance = new Allowance(context, refusalIn);
    context.inbox.listeners.add(({ topic }) => topic === 'tools' && this.gate.forgetRoster());
  }

  callFor(tool: Tool, args: JsonObject, paging: PagingUse, asked: PageRequest & { forgery?: unknown }): Call {
    const { secrets } = this.connection.context;
    const isForged = asked.forgery !== undefined;
    const call: MeteredCall = {
      ...requestFor(tool, args, this.connection.session.revision),
      billedTo: tool.name,
      args,
      key: `${tool.name} ${canonicalJson(args)}`,
      isFirstPage: asked.cursor === undefined,
      isForged,
    };
    const via: Call['via'] = async (send) => {
      await this.gate.pass(tool, args, paging);
      const transmission = await this.#allowance.send(call, send);
      const { reply } = transmission;
      if (reply.kind === 'result') secrets.addFound(secretsIn(reply.result, isNamedForSecrets(tool.name)));
      if (!paging.isTrial && !isForged) secrets.addCursor(asked.cursor);
      return transmission;
    };
    return { ...call, via };
  }

  async #readRoster(): Promise<Roster> {
    const catalogue = await readCatalogue(this.connection);
    this.catalogueFailure = catalogue.failure;
    return rosterOf(catalogue, this.connection.context.settings);
  }
}

function refusalIn(reply: Reply): string | undefined {
  const mayRefuse =
    reply.kind !== 'result' || valueAt(reply.result, 'isError') || (reply.raw ?? '').length < LONGEST_REFUSAL;
  const answer = mayRefuse ? resultIn(reply) : undefined;
  return answer?.kind === 'refused' || (answer?.kind === 'blocked' && reply.kind !== 'result')
    ? answer.message
    : undefined;
}
