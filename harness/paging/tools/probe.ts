import { ServerError } from '../../errors.js';
import type { ToolPaging } from '../../options.js';
import type { ToolCaller, Values } from './caller.js';
import type { Inputs, Position } from './inputs.js';
import type { ToolResult } from './result.js';
import { holdsArray } from './result.js';
import { boundsOf } from './schema.js';
import type { SizeRange } from './sizes.js';
import { sizeRange } from './sizes.js';

/** A result from the start of the list, with the size that was asked for or is the default. */
export interface Sample extends ToolResult {
  size?: number;
}

/** The first page at three sizes. A tool that takes no size gives the same page thrice. */
export interface Samples {
  usual: Sample;
  small: Sample;
  large: Sample;
}

/** Enough to tell a page number from an offset, and an item from a heading. */
const SMALL = 3;

/** Asks a tool for pages, by inputs that may still be a guess. */
export class Probe {
  readonly range: SizeRange;
  /** The offset or page number of the first page, if the schema, a trial or the user says. */
  readonly origin: number | undefined;

  constructor(
    readonly caller: ToolCaller,
    readonly inputs: Inputs,
  ) {
    this.range = sizeRange(inputs.size, caller.args);
    this.origin = statedOrigin(inputs.position, caller.paging);
  }

  /** Undefined if the tool refuses. */
  async page(position: unknown, size: number | undefined, others: Values = []): Promise<Sample | undefined> {
    const answer = await this.caller.call([...this.#values(position, size), ...others]);
    return answer.kind === 'result' ? { ...answer, size: size ?? this.range.byDefault } : undefined;
  }

  async samples(): Promise<Samples> {
    const { caller, inputs, range } = this;
    const values = this.#values(undefined, range.asked);
    const first = await caller.call(values);
    if (first.kind !== 'result') {
      const advice = 'Does it need other --tool-args, or a --setup call?';
      throw new ServerError(`On the first call of ${caller.name}, the server ${first.message}.`, advice);
    }
    const usual = { ...first, size: range.asked ?? range.byDefault };
    if (!inputs.size) {
      // A second look shows the fields that move by themselves.
      const again = await caller.call(values, { fresh: true });
      return { usual, small: usual, large: again.kind === 'result' ? again : usual };
    }
    const small = (await this.page(undefined, Math.min(range.cap, Math.max(range.smallest, SMALL)))) ?? usual;
    return { usual, small, large: (await this.#largest(usual)) ?? small };
  }

  /** A tool may refuse sizes that its schema does not rule out, or cut a long result off in mid-JSON. */
  async #largest(usual: Sample): Promise<Sample | undefined> {
    for (let size = this.range.cap; size >= this.range.smallest; size >>= 1) {
      const sample = await this.page(undefined, size);
      if (sample && (sample.data !== undefined || !holdsArray(usual.data))) return sample;
    }
    return undefined;
  }

  #values(position: unknown, size: number | undefined): Values {
    const { position: parameter, size: sizeParameter } = this.inputs;
    const start = parameter?.required && parameter.style !== 'cursor' ? (this.origin ?? 1) : undefined;
    return [
      [parameter, position ?? start],
      [sizeParameter, size],
    ];
  }
}

function statedOrigin(position: Position | undefined, { firstPage }: ToolPaging): number | undefined {
  if (!position || position.style === 'cursor') return 0;
  const { default: usual, min } = boundsOf(position);
  const stated = position.origin ?? [usual, min].find((value) => value === 0 || value === 1);
  if (position.style === 'page') return firstPage ?? stated;
  return stated ?? Number(/\b(1|one)-(based|indexed)\b/i.test(String(position.schema.description)));
}
