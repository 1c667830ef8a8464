import { isObject, type JsonObject, valueAt } from '../../json.js';
import { clip } from '../../text.js';
import { parameterHeaders } from '../../wire/modern.js';
import type { Call, Connection } from '../../wire/protocol/connection.js';
import { MODERN } from '../../wire/revisions.js';
import type { Reply } from '../../wire/transports/channel.js';
import { failureOf, NEEDS_INPUT, toolRefusal } from '../failure.js';
import type { Failure } from '../paged-list.js';
import { persist } from '../persist.js';
import { dataOf, textOf } from './document.js';
import type { Inputs } from './inputs.js';

export interface ToolResult {
  kind: 'result';
  data: unknown;
  meta: unknown;
  /** How the reply begins, for a message. */
  excerpt: string;
}

/** Calls one tool with the user's arguments and a position and size of ours. */
export class ToolCaller {
  calls = 0;

  constructor(
    private readonly connection: Connection,
    readonly name: string,
    private readonly inputSchema: unknown,
    readonly inputs: Inputs,
    readonly args: JsonObject,
  ) {}

  callFor(position: unknown, size: number | undefined): Call {
    const args = withValue(withValue(this.args, this.inputs.position?.path, position), this.inputs.size?.path, size);
    const headers = this.connection.session.revision === MODERN ? parameterHeaders(this.inputSchema, args) : undefined;
    return { method: 'tools/call', params: { name: this.name, arguments: args }, headers };
  }

  call(position: unknown, size: number | undefined): Promise<ToolResult | Failure> {
    const send = async (): Promise<ToolResult | Failure> => {
      this.calls++;
      return resultIn((await this.connection.request(this.callFor(position, size))).reply);
    };
    return persist(send, this.connection.context.settings.signal);
  }
}

export function resultIn(reply: Reply): ToolResult | Failure {
  if (reply.kind !== 'result') return failureOf(reply);
  const { result, raw = '' } = reply;
  if (valueAt(result, 'isError') === true) return toolRefusal(textOf(result).join('\n'), true);
  if (valueAt(result, 'resultType') === 'input_required') return NEEDS_INPUT;
  return { kind: 'result', data: dataOf(result), meta: valueAt(result, '_meta'), excerpt: clip(raw, 400) };
}

/** Setting undefined removes the argument, since JSON leaves it out. */
function withValue(object: JsonObject, [key, ...rest]: string[] = [], value: unknown = undefined): JsonObject {
  if (key === undefined) return object;
  const inner = object[key];
  return { ...object, [key]: rest.length === 0 ? value : withValue(isObject(inner) ? inner : {}, rest, value) };
}
