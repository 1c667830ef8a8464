import { isObject, type JsonObject, valueAt } from '../../json.js';
import type { Exchange } from '../../report.js';
import { parameterHeaders } from '../../wire/modern.js';
import type { Connection } from '../../wire/protocol/connection.js';
import { MODERN } from '../../wire/revisions.js';
import { failureOf, toolFailure } from '../failure.js';
import type { Failure } from '../paged-list.js';
import { dataOf, textOf } from './document.js';
import type { Inputs } from './inputs.js';

export interface ToolResult {
  kind: 'result';
  data: unknown;
  meta: unknown;
  exchange: Exchange;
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

  async call(position: unknown, size: number | undefined): Promise<ToolResult | Failure> {
    this.calls++;
    const args = withValue(withValue(this.args, this.inputs.position?.path, position), this.inputs.size?.path, size);
    const headers = this.connection.session.revision === MODERN ? parameterHeaders(this.inputSchema, args) : undefined;
    const { reply, exchange } = await this.connection.request(
      'tools/call',
      { name: this.name, arguments: args },
      headers,
    );
    if (reply.kind !== 'result') return failureOf(reply, exchange);
    const { result } = reply;
    if (valueAt(result, 'isError') === true) return toolFailure(textOf(result).join('\n'), exchange);
    if (valueAt(result, 'resultType') === 'input_required') {
      return { kind: 'blocked', message: 'asked for input that we cannot give', text: '', exchange };
    }
    return { kind: 'result', data: dataOf(result), meta: valueAt(result, '_meta'), exchange };
  }
}

/** Setting undefined removes the argument, since JSON leaves it out. */
function withValue(object: JsonObject, [key, ...rest]: string[] = [], value: unknown = undefined): JsonObject {
  if (key === undefined) return object;
  const inner = object[key];
  return { ...object, [key]: rest.length === 0 ? value : withValue(isObject(inner) ? inner : {}, rest, value) };
}
