import type { JsonObject } from '../common/json.js';
import { resultIn, type ToolResult } from '../inference/result.js';
import type { Failure, PageExchange } from '../paging/paged-list.js';
import { persist } from '../paging/persist.js';
import type { Tool } from '../schema/tool.js';
import type { Connection } from '../wire/protocol/connection.js';
import { callOf } from './tool-list.js';

/** Calls a tool that has no history yet, and keeps each exchange for the history that it will get. */
export class ToolCaller {
  readonly exchanges: PageExchange[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly tool: Tool,
  ) {}

  /** Sends the call again while it fails in a way that may pass. `believesRefusal` takes the tool's first no for an answer. */
  async call(args: JsonObject, { believesRefusal = false } = {}): Promise<ToolResult | Failure> {
    const { connection, tool } = this;
    let latest: ToolResult | Failure | undefined;
    let refusals = 0;
    await persist(async () => {
      const transmission = await connection.request(callOf(tool, connection.session.revision, args));
      this.exchanges.push({ asked: {}, transmission });
      latest = resultIn(transmission.reply);
      const isOwnWord =
        latest.kind === 'refused' && (transmission.reply.kind === 'result' || latest.code !== undefined);
      return isOwnWord && ++refusals > Number(!believesRefusal) ? { kind: 'believed' } : latest;
    }, connection.context.settings.signal);
    return latest as ToolResult | Failure;
  }
}
