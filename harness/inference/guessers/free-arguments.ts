import { ServerError } from '../../common/errors.js';
import { valueAt } from '../../common/json.js';
import { didYouMean } from '../../common/text.js';
import { isPath } from '../../gate/argument-kinds.js';
import { isForUserAlone } from '../../gate/user-only.js';
import { type Argument, isTime, mayBe, mayBeNumber, wordsIn } from '../../schema/arguments.js';
import { dotted, normalise, undotted } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';

/** A tool with more free arguments than these has its paging ones named in the usual way. */
export const MOST_TRIED = 8;
/** These narrow a list, and on dense values they would pass for an offset. */
const FILTER_WORD = /^(id|min|since|until)$/;

export const isSameArgument = (a: Pick<Argument, 'path'>, b: Pick<Argument, 'path'> | undefined): boolean =>
  dotted(a.path) === dotted(b?.path ?? []);

/** Nothing is known of it, so it might page the tool, and it is ours to try. */
export function isFree(tool: Tool, argument: Argument, known: (Argument | undefined)[]): boolean {
  const isOpen =
    valueAt(tool.args, ...argument.path) === undefined && !known.some((each) => isSameArgument(argument, each));
  const mayPage =
    mayBe(argument, 'integer', 'number', 'string', 'object', 'array') && !argument.choices && !isTime(argument);
  // A token that is neither required nor called a secret may well be a cursor, and we send it only what the result has.
  const isGuarded = isForUserAlone({
    ...argument,
    path: argument.path.map((key) => key.replace(/^(page_?|next_?|resume_?|sync_?)?token$/i, 'cursor')),
  });
  return isOpen && mayPage && !isGuarded && !isPath(argument);
}

export const isFreeNumber = (tool: Tool, argument: Argument, known: (Argument | undefined)[]): boolean =>
  isFree(tool, argument, known) && mayBeNumber(argument) && !wordsIn(argument).some((word) => FILTER_WORD.test(word));

/** The argument that a setting names. An empty setting turns its slot off. */
export function givenArgument({ name: tool, arguments: all }: Tool, setting: string): Argument[] {
  if (setting === '') return [];
  const names = all.map(({ path }) => dotted(path));
  const argument = all[names.indexOf(setting)];
  if (argument) return [argument];
  if (all.length > 0)
    throw new ServerError(`The tool ${tool} has no argument "${setting}".${didYouMean(setting, names)}`);
  // A schema that lists no arguments leaves the user free to name any.
  const path = undotted(setting);
  return [
    { path, name: normalise(path.at(-1) ?? ''), types: [], isRequired: false, isNeeded: false, hasProperties: false },
  ];
}
