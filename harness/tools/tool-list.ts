import { type JsonObject, valueAt } from '../common/json.js';
import { describeDecision } from '../inference/describe.js';
import type { SortOrder } from '../inference/guessers/orders.js';
import { isKey, styleOf } from '../inference/model.js';
import { pagingValues } from '../inference/paging-values.js';
import { identify } from '../inference/read/identify.js';
import { readPage } from '../inference/read/page.js';
import { withWindow } from '../inference/read/window.js';
import type { Decision } from '../inference/referee/decide.js';
import { resultIn } from '../inference/result.js';
import type { Effort } from '../paging/effort.js';
import type { PagedList, PageRequest } from '../paging/paged-list.js';
import { brief } from '../paging/read-page.js';
import { breachesOf } from '../schema/output-schema.js';
import { argumentsWith, type Tool } from '../schema/tool.js';
import type { ToolOptions } from '../settings/options.js';
import { toolCall } from '../wire/modern.js';
import type { Call } from '../wire/protocol/connection.js';

/** What sets one list of a tool apart from its others. */
export interface ToolQuery {
  options: ToolOptions;
  /** How many earlier lists of the run are the same tool. */
  nth: number;
  effort: Effort;
  change?: string;
}

export const callOf = ({ name, definition }: Tool, revision: string, args: JsonObject): Call =>
  toolCall(revision, { name, args }, valueAt(definition, 'inputSchema'));

/** A tool as one more paged list. */
export function toolList(
  tool: Tool,
  decision: Decision,
  revision: string,
  { options, nth, effort, change }: ToolQuery,
): PagedList {
  const { model, sizes, walkSize, hasEqualItems, orders } = decision;
  const { position, size: slot } = model;
  const orderOf = ({ variant }: PageRequest): SortOrder | undefined => orders.find((order) => order.name === variant);
  /** With what we send where the walk leaves it open. Paging backward is chosen by its size, so it always has one. */
  const sizeOf = (asked: PageRequest): number | undefined =>
    (asked.size === undefined ? walkSize : (asked.size ?? undefined)) ?? (orderOf(asked)?.model && sizes?.usual);

  return {
    traits: {
      kind: 'tool',
      method: 'tools/call',
      label: `tool ${tool.name}`,
      tool: {
        name: tool.name,
        args: options.args,
        nth,
        options,
        change,
        impliedArguments: tool.arguments
          .filter(
            (each) =>
              each.isNeeded || (each.default !== undefined && each.default === valueAt(tool.args, ...each.path)),
          )
          .flatMap(({ path }) => path.slice(-1)),
        convention: describeDecision(decision),
        description: tool.description,
        hasOutputSchema: valueAt(tool.definition, 'outputSchema') !== undefined,
        positions: {
          first: position?.origin ?? 0,
          last: position?.max,
          areKeys: isKey(model.signs.next),
          types: position?.types,
        },
        sizeBounds: slot?.endShift === undefined ? { min: slot?.min, max: slot?.max } : undefined,
      },
      position: styleOf(model),
      unit: model.layout.unit ?? 'item',
      sizes,
      openings: [],
      orders: orders.map((order) => order.name),
      hasEqualItems,
      hasServed: true,
      refusal: { name: 'isError: true', level: 'own' },
      isCacheable: false,
      isCore: false,
      effort,
    },
    identify: (item) => identify(model.identity, item),
    call(asked) {
      const { values = [], model: own = model } = orderOf(asked) ?? {};
      return callOf(
        tool,
        revision,
        argumentsWith(tool, [...values, ...pagingValues(own, asked.cursor, sizeOf(asked))]),
      );
    },
    read(reply, asked) {
      const result = resultIn(reply, decision.reportsFailure);
      const sized = { ...asked, size: sizeOf(asked) };
      const page = result.kind === 'result' ? readPage(orderOf(asked)?.model ?? model, result, sized) : result;
      if (page.kind !== 'page') return withWindow(page, sized.size ?? sizes?.usual, asked);
      const whole = valueAt(reply, 'result');
      const facts = { ...page.facts, resultType: brief(valueAt(whole, 'resultType')) };
      return { ...page, facts, flaws: asked.start === undefined ? page.flaws : breachesOf(tool.definition, whole) };
    },
  };
}
