import { stringifyJson, valueAt } from '../common/json.js';
import type { SortOrder } from '../inference/guessers/orders.js';
import type { PagingModel } from '../inference/model.js';
import { pageCall } from '../inference/paging-values.js';
import { identify } from '../inference/read/identify.js';
import { marksOf } from '../inference/read/marks.js';
import { readPage } from '../inference/read/page.js';
import type { Decision } from '../inference/referee/decide.js';
import type { ToolResult } from '../inference/result.js';
import { resultIn } from '../inference/result.js';
import type { PagedList, PageFacts, PageRequest, ReadCall } from '../paging/paged-list.js';
import type { RawCall } from '../paging/raw-call.js';
import { brief } from '../paging/read-page.js';
import { breachesOf } from '../schema/output-schema.js';
import type { Tool } from '../schema/tool.js';
import type { ToolAccess } from './access.js';
import type { ToolQuery } from './tool-traits.js';
import { toolTraits } from './tool-traits.js';

/** A tool, a pair of tools or a resource template as one more paged list. */
export function toolList(tool: Tool, decision: Decision, access: ToolAccess, query: ToolQuery): PagedList {
  const { model, sizes, walkSize, orders } = decision;
  const orderOf = ({ variant }: PageRequest): SortOrder | undefined => orders.find((order) => order.name === variant);
  const modelOf = (asked: PageRequest): PagingModel => orderOf(asked)?.model ?? model;
  /** With what we send where the walk leaves it open. Paging backward is chosen by its size, so it always has one. */
  const sizeOf = (asked: PageRequest): number | undefined =>
    (asked.size === undefined ? walkSize : (asked.size ?? undefined)) ?? (orderOf(asked)?.model && sizes?.usual);
  return {
    traits: toolTraits(tool, decision, query),
    identify: (item) => identify(model.identity, item),
    call(asked) {
      const more = [...(orderOf(asked)?.values ?? []), ...(asked.values ?? [])];
      const { args, values } = pageCall(tool, modelOf(asked), asked.cursor, sizeOf(asked), more);
      return access.callFor(tool, args, { values, isTrial: false }, asked);
    },
    read(reply, asked) {
      const result = resultIn(reply, decision.reportsFailure);
      // A resource has no `isError`, so any error of the protocol is its way to refuse.
      if (result.kind !== 'result')
        return tool.isTemplate && result.code !== undefined
          ? { ...result, isProper: result.kind === 'refused' }
          : result;
      const page = readPage(modelOf(asked), result, { ...asked, size: sizeOf(asked) });
      if (page.kind !== 'page') return page;
      const shown = asked.start !== undefined && sizeOf(asked) === undefined ? charactersOf(result) : undefined;
      const facts = { ...page.facts, shown, resultType: brief(valueAt(result.whole, 'resultType')) };
      const { definition } = (asked.cursor !== undefined && tool.nextTool) || tool;
      return { ...page, facts, flaws: asked.start === undefined ? page.flaws : breachesOf(definition, result.whole) };
    },
    rawCallOf: (call) => rawCallOf(modelOf(call.asked), call),
  };
}

function charactersOf({ text, whole }: ToolResult): PageFacts['shown'] {
  const structured = valueAt(whole, 'structuredContent');
  return {
    content: text.length,
    structuredContent: structured === undefined ? undefined : stringifyJson(structured).length,
  };
}

function rawCallOf(model: PagingModel, { asked: _asked, items, ...raw }: ReadCall): RawCall {
  const { position, size: slot, layout } = model;
  const sent = Number(slot ? valueAt(raw.args, ...slot.path) : undefined);
  const skipped =
    position?.style === 'offset' ? Number(valueAt(raw.args, ...position.path) ?? position.origin) - position.origin : 0;
  const size = Number.isNaN(sent) ? undefined : sent - (slot?.endShift === undefined ? 0 : skipped + slot.endShift);
  const about = { ...raw, positionPath: position?.path, sizePath: slot?.path, size };
  if (layout.join) return { ...about, items: [], chunk: layout.join(items) };
  return { ...about, items: items.map((item) => marksOf(model, item)) };
}
