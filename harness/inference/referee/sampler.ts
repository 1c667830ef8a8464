import { canonicalJson } from '../../common/json.js';
import type { Failure } from '../../paging/paged-list.js';
import { type ArgumentValues, argumentsWith, type Tool } from '../../schema/tool.js';
import { Doubt } from '../doubt.js';
import type { PagingInputs } from '../model.js';
import type { PageCall } from '../paging-values.js';
import { pageCall } from '../paging-values.js';
import { holdsArray, type Sample, type Samples, type ToolResult, weightOf } from '../result.js';
import { LARGEST, nearestSize, type SizeRange, sizeRange } from '../sizes.js';

/** Calls the tool once, and records the call. */
export type Send = (call: PageCall) => Promise<ToolResult | Failure>;

/** What each call has got, so that it is sent once. */
export type Answers = Map<string, ToolResult | Failure>;

/** Enough to tell a page number from an offset, and an item from a heading. */
const SMALL = 3;
/** Two results that hold the same items differ by less than this, in the numbers that they echo. */
export const ECHO_WEIGHT = 60;

/** Asks a tool for pages, by inputs that may still be a guess. Each call is sent once, whichever guess wants it. */
export class Sampler {
  readonly range: SizeRange;

  constructor(
    readonly tool: Tool,
    private readonly send: Send,
    readonly inputs: PagingInputs = {},
    private readonly answers: Answers = new Map(),
  ) {
    this.range = sizeRange(inputs.size, tool.args);
  }

  with(inputs: PagingInputs): Sampler {
    const { position, size } = { ...this.inputs, ...inputs };
    return new Sampler(this.tool, this.send, { position, size }, this.answers);
  }

  /** Answers every wish for a fresh look with the first answer, for a tool that can have few calls. */
  lookingOnce(): Sampler {
    const send: Send = async (call) => this.answers.get(`1 ${canonicalJson(call.args)}`) ?? this.send(call);
    return new Sampler(this.tool, send, this.inputs, new Map(this.answers));
  }

  withArguments(values: ArgumentValues): Sampler {
    return new Sampler({ ...this.tool, args: argumentsWith(this.tool, values) }, this.send, this.inputs, this.answers);
  }

  /** `look` counts the times that the same call is wanted afresh. */
  async answer(position?: unknown, size?: number, look = 1): Promise<ToolResult | Failure> {
    const call = pageCall(this.tool, this.inputs, position, size);
    const key = `${look} ${canonicalJson(call.args)}`;
    const answer = this.answers.get(key) ?? (await this.send(call));
    this.answers.set(key, answer);
    return answer;
  }

  /** Undefined if the tool refuses. The size is the nearest that the schema lists, if it lists any. */
  async page(position?: unknown, wanted?: number, look = 1): Promise<Sample | undefined> {
    const size = wanted !== undefined && this.range.allowed ? nearestSize(this.range, wanted) : wanted;
    const answer = await this.answer(position, this.inputs.size && size, look);
    return answer.kind === 'result'
      ? { ...answer, size: this.inputs.size && (size ?? this.range.byDefault) }
      : undefined;
  }

  async firstPages(): Promise<Samples> {
    const { tool, inputs, range } = this;
    const first = await this.answer(undefined, range.asked);
    if (first.kind !== 'result') {
      const advice = 'Does it need other --tool-args, or a --setup call?';
      throw new Doubt('first call', `On the first call of ${tool.name}, the server ${first.message}.`, advice, first);
    }
    const usual = { ...first, size: range.asked ?? range.byDefault };
    // A second look shows the fields that move by themselves.
    if (!inputs.size)
      return { usual, small: usual, partial: usual, large: (await this.page(undefined, undefined, 2)) ?? usual };
    const small = (await this.page(undefined, nearestSize(range, SMALL))) ?? usual;
    const large = (await this.#largest(usual, range.cap)) ?? small;
    const mayBeWhole = weightOf(large) - weightOf(small) < ECHO_WEIGHT;
    return { usual, small, large, partial: (mayBeWhole && (await this.page(undefined, range.smallest))) || small };
  }

  /** A tool with no position can be read only as far as its size goes, so that is tried beyond the usual cap. */
  async widest(large: Sample): Promise<Sample> {
    const mayGoFurther = large.size === this.range.cap && this.inputs.size?.max === undefined && !this.range.allowed;
    return (mayGoFurther && (await this.page(undefined, LARGEST.ever))) || large;
  }

  /** A tool may refuse sizes that its schema does not rule out, or cut a long result off in mid-JSON. */
  async #largest(usual: Sample, size: number): Promise<Sample | undefined> {
    if (size < this.range.smallest) return undefined;
    const sample = await this.page(undefined, size);
    return sample && (sample.data !== undefined || !holdsArray(usual.data)) ? sample : this.#largest(usual, size >> 1);
  }
}
