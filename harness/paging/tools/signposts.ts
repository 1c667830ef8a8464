import type { PageFacts } from '../paged-list.js';
import type { Inputs } from './inputs.js';
import { styleOf } from './inputs.js';
import type { Content, Layout, Stated } from './layout.js';
import { allFields, Markers } from './markers.js';
import { captured, isPattern, patternOf } from './patterns.js';
import type { Probe } from './probe.js';
import type { ToolResult } from './result.js';
import { mayBe } from './schema.js';
import { Prose } from './text/prose.js';

export type Way = Stated & Pick<PageFacts, 'hint' | 'range'>;

/** All that a tool's results say about the rest of the list. The user's word comes first, then fields, then sentences. */
export class Signposts {
  readonly markers: Markers;
  readonly prose: Prose;
  readonly #patterns: Partial<Record<keyof Stated, RegExp>>;
  readonly #inputs: Inputs;
  #functionGivesNext = false;

  constructor({ caller: { paging, parameters }, inputs }: Probe, { path }: Layout) {
    this.#inputs = inputs;
    this.markers = new Markers(inputs, paging, path);
    this.prose = new Prose(parameters, inputs);
    const given = (value: string | undefined): RegExp | undefined =>
      value && isPattern(value) ? patternOf(value) : undefined;
    this.#patterns = { next: given(paging.next), hasMore: given(paging.hasMore), total: given(paging.total) };
  }

  /** A page that names no next position is then the last. */
  get stateNext(): boolean {
    return Boolean(this.markers.found.next ?? this.#patterns.next) || this.#functionGivesNext || this.prose.tellsWayOn;
  }

  read(result: ToolResult, content: Content, sent?: unknown, origin = 0): Way {
    this.markers.learn(allFields(result));
    this.#functionGivesNext ||= content.next !== undefined;
    const [matched, fields, said] = [
      this.#matched(result),
      this.markers.read(result, sent, origin),
      this.prose.read(content),
    ];
    const style = styleOf(this.#inputs);
    const hasOtherWay = Boolean(this.markers.found.next ?? this.#patterns.next);
    const next =
      content.next ??
      matched.next ??
      fields.next ??
      (style === 'cursor' && !hasOtherWay ? said.hint?.value : undefined);
    const hasMore = content.hasMore ?? matched.hasMore ?? fields.hasMore ?? (hasOtherWay ? undefined : said.hasMore);
    return {
      next,
      // A position that no argument takes still says that there is more.
      hasMore: hasMore ?? (style === 'none' && next !== undefined ? true : undefined),
      total: content.total ?? matched.total ?? fields.total ?? (this.#patterns.total ? undefined : said.total),
      hint: this.#patterns.next ? undefined : said.hint,
      range: said.range,
    };
  }

  #matched({ text }: ToolResult): Stated {
    const [next, more, total] = (['next', 'hasMore', 'total'] as const).map((key) => {
      const pattern = this.#patterns[key];
      return pattern && captured(pattern, text);
    });
    const { position } = this.#inputs;
    const isNumber = position && (position.style !== 'cursor' || !mayBe(position, 'string'));
    const numberIn = (digits: string | undefined): number | undefined =>
      digits && /^[\d,]+$/.test(digits) ? Number(digits.replaceAll(',', '')) : undefined;
    return {
      next: isNumber ? numberIn(next) : next || undefined,
      hasMore: this.#patterns.hasMore && more !== undefined,
      total: numberIn(total),
    };
  }
}
