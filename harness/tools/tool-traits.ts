import { valueAt } from '../common/json.js';
import { isSearchText } from '../gate/argument-kinds.js';
import { describeDecision } from '../inference/describe.js';
import { isKey, styleOf } from '../inference/model.js';
import type { Decision } from '../inference/referee/decide.js';
import type { Effort } from '../paging/effort.js';
import type { ListTraits, ToolTraits } from '../paging/paged-list.js';
import type { Argument } from '../schema/arguments.js';
import { isTime } from '../schema/arguments.js';
import type { Tool } from '../schema/tool.js';

/** What sets one list of a tool apart from its others. */
export interface ToolQuery extends Pick<ToolTraits, 'nth' | 'change' | 'changesChoice' | 'isUnpaged'> {
  effort: Effort;
}

/** What workloads and judges may know of one query of a tool. */
export function toolTraits(tool: Tool, decision: Decision, { effort, ...query }: ToolQuery): ListTraits {
  const { name, definition, isTemplate, paging } = tool;
  const { model, sizes, hasEqualItems, orders } = decision;
  const { position, size: slot } = model;
  const args = Object.keys(tool.args).length > 0 ? tool.args : undefined;
  const sent = (argument: Argument): unknown => valueAt(tool.args, ...argument.path);
  const implied = tool.arguments.filter(
    (each) => each.isNeeded || (each.default !== undefined && each.default === sent(each)),
  );
  return {
    kind: 'tool',
    method: isTemplate ? 'resources/read' : 'tools/call',
    label: `${isTemplate ? 'template' : 'tool'} ${name}`,
    tool: {
      ...query,
      name,
      args,
      definition,
      options: { name, args, paging },
      impliedArguments: implied.flatMap(({ path }) => path.slice(-1)),
      convention: describeDecision(decision) + (paging.nextTool ? `; nextTool=${paging.nextTool}` : ''),
      isSearch: tool.arguments.some((argument) => sent(argument) !== undefined && isSearchText(argument)),
      extras: model.extras,
      hasOutputSchema: valueAt(definition, 'outputSchema') !== undefined,
      positions: {
        first: position?.origin ?? 0,
        last: position?.max,
        areKeys: isKey(model.signs.next),
        types: position?.types,
      },
      takesKey: position && (isTime(position) || /\bid\b/i.test(position.description ?? '')),
      sizeBounds: slot?.endShift === undefined ? { min: slot?.min, max: slot?.max } : undefined,
    },
    position: styleOf(model),
    unit: model.layout.unit ?? 'item',
    sizes,
    openings: [],
    orders: orders.map((order) => order.name),
    hasEqualItems,
    hasServed: true,
    refusal: { name: isTemplate ? 'error -32602' : 'isError: true', level: 'own' },
    isCacheable: false,
    isCore: false,
    effort,
  };
}
