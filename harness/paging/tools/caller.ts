import type { JsonObject } from '../../json.js';
import { canonicalJson, isObject, valueAt } from '../../json.js';
import type { ToolOptions, ToolPaging } from '../../options.js';
import { toolCall } from '../../wire/modern.js';
import type { Call, Connection } from '../../wire/protocol/connection.js';
import type { Failure } from '../paged-list.js';
import { persist } from '../persist.js';
import { isReadOnly } from './inputs.js';
import type { ToolResult } from './result.js';
import { resultIn } from './result.js';
import type { Parameter } from './schema.js';
import { parametersOf } from './schema.js';

/** Arguments to set beside the user's. Undefined removes one. */
export type Values = [parameter: Pick<Parameter, 'path'> | undefined, value: unknown][];

/** Calls one tool with the user's arguments and some of ours. */
export class ToolCaller {
  readonly name: string;
  readonly args: JsonObject;
  readonly paging: ToolPaging;
  readonly parameters: Parameter[];
  /** Only a read-only tool is sent arguments that we have guessed. */
  readonly allowsTrials: boolean;
  calls = 0;
  readonly #answers = new Map<string, ToolResult | Failure>();

  constructor(
    private readonly connection: Connection,
    readonly options: ToolOptions,
    readonly definition: unknown,
  ) {
    ({ name: this.name, args: this.args = {}, paging: this.paging = {} } = options);
    this.parameters = parametersOf(valueAt(definition, 'inputSchema'));
    this.allowsTrials = isReadOnly(definition);
  }

  callFor(values: Values): Call {
    const args = values.reduce((all, [parameter, value]) => withValue(all, parameter?.path, value), this.args);
    return toolCall(
      this.connection.session.revision,
      { name: this.name, args },
      valueAt(this.definition, 'inputSchema'),
    );
  }

  /** For working out how the tool pages. The same call is sent once, unless it must be `fresh`. */
  async call(values: Values, { fresh = false } = {}): Promise<ToolResult | Failure> {
    const call = this.callFor(values);
    const key = canonicalJson(call.params);
    const send = async (): Promise<ToolResult | Failure> => {
      this.calls++;
      return resultIn((await this.connection.request(call)).reply);
    };
    const answer = (!fresh && this.#answers.get(key)) || (await persist(send, this.connection.context.settings.signal));
    this.#answers.set(key, answer);
    return answer;
  }

  forgetAnswers(): void {
    this.#answers.clear();
  }
}

function withValue(object: JsonObject, [key, ...rest]: string[] = [], value: unknown = undefined): JsonObject {
  if (key === undefined) return object;
  const inner = object[key];
  return { ...object, [key]: rest.length === 0 ? value : withValue(isObject(inner) ? inner : {}, rest, value) };
}
