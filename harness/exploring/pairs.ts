import { remembered } from '../common/collections.js';
import { ServerError } from '../common/errors.js';
import { isObject, valueAt } from '../common/json.js';
import { flagFor } from '../common/shells.js';
import { didYouMean, quote } from '../common/text.js';
import { isCalled } from '../gate/consent.js';
import type { ListedTool } from '../gate/gate.js';
import { NotAllowed } from '../gate/gate.js';
import { Doubt } from '../inference/doubt.js';
import { givenArgument } from '../inference/guessers/free-arguments.js';
import { namedPositions } from '../inference/guessers/position.js';
import { namedSizes } from '../inference/guessers/size.js';
import { hasPosition } from '../inference/looks-paged.js';
import { isStrong } from '../inference/model.js';
import { sentencesIn } from '../inference/read/sentences.js';
import { valueNamedFor } from '../inference/referee/unpaged.js';
import type { ToolResult } from '../inference/result.js';
import { nearestSize } from '../inference/sizes.js';
import type { Argument } from '../schema/arguments.js';
import { isTime } from '../schema/arguments.js';
import { fieldsOf } from '../schema/document.js';
import { wordsOf } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import { isCursorName } from '../secrets/names.js';
import type { Settings } from '../settings/settings.js';
import type { ToolCaller } from '../tools/caller.js';
import type { Roster } from '../tools/roster.js';
import { paired } from '../tools/route.js';

/** Each try costs a call. */
const MOST_TRIED = 3;

interface Taker extends ListedTool {
  cursor: Argument;
}

/** The tools that require a cursor. */
const takersIn = remembered((roster: Roster): Taker[] =>
  [...roster.values()].flatMap((listed) => {
    const cursor = requiredCursorOf(listed.tool);
    return cursor ? [{ ...listed, cursor }] : [];
  }),
);

function requiredCursorOf(tool: Tool): Argument | undefined {
  const cursors = namedPositions(tool).filter(
    ({ value }) => value.style === 'cursor' && value.isNeeded && !isTime(value),
  );
  const isToken = ({ isNeeded, path }: Argument): boolean =>
    isNeeded && isCursorName(path.at(-1) ?? '') && !/size|limit|number/i.test(path.join());
  return (
    cursors[0]?.value ??
    tool.arguments.find(
      (argument) => isToken(argument) && argument.types.includes('string') && !/id$/.test(argument.name),
    )
  );
}

/** The tool together with the one that takes its cursor, if it takes none itself. Throws if that one may not be called. */
export async function withNextTool(
  caller: ToolCaller,
  tool: Tool,
  roster: Roster,
  { explore }: Settings,
): Promise<Tool> {
  if (tool.paging.nextTool) return pairedByHand(tool, tool.paging.nextTool, roster);
  const takers = takersIn(roster).filter((taker) => taker.tool.name !== tool.name);
  if (takers.length === 0 || hasPosition(tool) || tool.paging.nextTool === '') return tool;
  const sampler = caller.samplerFor(tool).with({ size: namedSizes(tool).find(isStrong)?.value });
  const first = await sampler.page(undefined, nearestSize(sampler.range, 3));
  if (!first) return tool;
  const offers = takers
    .flatMap((taker) => {
      const value = valueNamedFor(
        taker.cursor,
        taker.tool,
        first,
        sentencesIn(first, () => false),
      );
      const isNamed =
        `${first.text} ${tool.description}`.includes(taker.tool.name) || taker.tool.description.includes(tool.name);
      const shared = wordsOf(taker.tool.name).filter((word) => wordsOf(tool.name).includes(word)).length;
      return value === undefined ? [] : [{ ...taker, value, rank: (isNamed ? 10 : 0) + shared }];
    })
    .sort((a, b) => b.rank - a.rank);
  const mayCall = ({ consent }: Taker): boolean => explore === true && isCalled(consent);
  for (const { tool: nextTool, cursor, value } of offers.filter(mayCall).slice(0, MOST_TRIED)) {
    const pair = paired(tool, nextTool, cursor);
    const position = namedPositions(pair)[0]?.value;
    const later = await caller
      .samplerFor(pair, { believesRefusal: true })
      .with({ ...sampler.inputs, position })
      .page(value, first.size);
    if (later && formOf(later) === formOf(first)) return pair;
  }
  const untried = offers.find((offer) => !mayCall(offer));
  if (!untried) return tool;
  const doubt = `The cursor of ${tool.name} may go to ${untried.tool.name}, which was not called.`;
  if (!isCalled(untried.consent)) throw new NotAllowed(`${doubt} ${untried.consent.reason}`);
  throw new Doubt('paging', `${doubt} Give ${flagFor('--tool-paging', `nextTool=${untried.tool.name}`)}.`);
}

/** The fields of the first item, by which two replies are of one list. */
function formOf({ data }: ToolResult): string {
  const item = fieldsOf(data)
    .map(({ value }) => valueAt(value, '0'))
    .find(isObject);
  return Object.keys(item ?? {})
    .slice(0, 2)
    .join();
}

function pairedByHand(tool: Tool, name: string, roster: Roster): Tool {
  const { tool: nextTool, consent } = roster.get(name) ?? {};
  if (!nextTool || !consent)
    throw new ServerError(
      `The server has no tool ${quote(name)}.${didYouMean(name, [...roster.keys()].slice(0, 1000))}`,
    );
  if (!isCalled(consent)) throw new NotAllowed(`The tool ${name} was not called. ${consent.reason}`);
  const cursor = tool.paging.cursor
    ? givenArgument(nextTool, tool.paging.cursor)[0]
    : (requiredCursorOf(nextTool) ?? namedPositions(nextTool)[0]?.value);
  if (!cursor)
    throw new Doubt(
      'paging',
      `Cannot tell which argument of ${name} takes the cursor. Give --tool-paging cursor=NAME.`,
    );
  return paired(tool, nextTool, cursor);
}
