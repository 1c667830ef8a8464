import { valueAt } from '../common/json.js';
import { flagFor } from '../common/shells.js';
import type { SuiteOptions } from '../settings/options.js';
import { joinsAction, nameActs, nameReads, nameWrites, opensWithAction } from './verbs.js';

// Which tools may be called.

/** What a tool says of itself. */
export type Safety = 'read-only' | 'unmarked' | 'writes';

export function safetyOf(definition: unknown): Safety {
  const [readOnly, destructive] = ['readOnlyHint', 'destructiveHint'].map((key) =>
    valueAt(definition, 'annotations', key),
  );
  if (readOnly === true) return 'read-only';
  return readOnly === false || destructive === true ? 'writes' : 'unmarked';
}

/** A name that is listed twice is only as safe as the less safe of its definitions. */
export const leastSafe = (one: Safety, other = one): Safety =>
  (['writes', 'unmarked'] as const).find((safety) => safety === one || safety === other) ?? 'read-only';

/** `*` stands for any text, and `?` for one character. */
export function matchesAny(globs: string[] = [], name: string): boolean {
  const sourceOf = (glob: string): string =>
    glob
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('?', '.')
      .replace(/\*+/g, '.*');
  return globs.some((glob) => new RegExp(`^${sourceOf(glob)}$`, 's').test(name));
}

/** All that consent depends on. */
export interface ToolFacts {
  name: string;
  description: string;
  safety: Safety;
  needsTask: boolean;
  looksPaged: boolean;
  hasPosition: boolean;
}

export interface Consent {
  /** With `as named`, the tool gets only the user's arguments and the paging arguments that are known by name. */
  extent: 'full' | 'as named' | 'none' | 'skipped';
  /** A sentence or two. */
  reason: string;
}

const because = (extent: Consent['extent'], reason: string): Consent => ({ extent, reason });

export const isCalled = ({ extent }: Consent): boolean => extent === 'full' || extent === 'as named';

export const NEEDS_TASK =
  'can be called only as a task (execution.taskSupport is "required"), and we make only plain calls';

/** A call needs a reason, and these are all the reasons that there are. */
export function consentFor(tool: ToolFacts, options: SuiteOptions): Consent {
  const { name, safety, looksPaged, hasPosition } = tool;
  const { assumeReadOnly = [], skipTools, tools = [], allowWrites } = options;
  const isNamed = tools.some((each) => each.name === name);
  const reads = nameReads(name) && !opensWithAction(tool.description);
  if (matchesAny(skipTools, name)) return because('skipped', 'It is named by --skip-tool.');
  if (tool.needsTask) return because('none', `It ${NEEDS_TASK}.${toSkip(tool)}`);
  if (assumeReadOnly.includes(name)) return because('full', 'You vouch for it with --assume-read-only.');

  if (safety === 'read-only' && isNamed) return because('full', 'It says readOnlyHint: true, and --tool names it.');
  // A hint can be a slip. A name and a description that both say otherwise outweigh it.
  const isBelied = nameWrites(name) && nameActs(name) && (opensWithAction(tool.description) || joinsAction(name));
  if (safety === 'read-only' && looksPaged && !isBelied)
    return because('full', 'It says readOnlyHint: true, and looks paged.');
  if (safety === 'read-only' && reads) return because('full', 'It says readOnlyHint: true, and its name reads.');

  const isMatched = safety === 'unmarked' && matchesAny(assumeReadOnly, name);
  if (isMatched && reads) return because('full', 'A glob of --assume-read-only matches it, and its name reads.');
  if (isMatched && hasPosition && !isSaidToWrite(tool))
    return because('full', 'A glob of --assume-read-only matches it, and it has a position.');

  if (isNamed && allowWrites) return because('as named', '--tool names it, and --allow-writes is set.');
  return because('none', refusalOf(tool));
}

/** We advise vouching only for a tool that a glob would let in. */
export const mayBeVouchedFor = (tool: ToolFacts): boolean =>
  !isSaidToWrite(tool) && (tool.hasPosition || nameReads(tool.name));

export const isSaidToWrite = ({ safety, name, description }: ToolFacts): boolean =>
  safety === 'writes' || nameWrites(name) || opensWithAction(description);

function refusalOf(tool: ToolFacts): string {
  if (tool.safety === 'writes') return `It says that it writes.${toSkip(tool)}`;
  if (isSaidToWrite(tool)) return `It is named or described as a tool that writes.${toSkip(tool)}`;
  if (mayBeVouchedFor(tool))
    return `It is not marked readOnlyHint: true. If it only reads, add ${flagFor('--assume-read-only', tool.name)}.`;
  const lack = tool.safety === 'read-only' ? 'It does not look paged' : 'It is not marked readOnlyHint: true';
  return `${lack}, and its name has no verb of reading.${toSkip(tool)}`;
}

const toSkip = ({ name, looksPaged }: ToolFacts): string =>
  looksPaged ? ` To stop counting it, add ${flagFor('--skip-tool', name)}.` : '';

/** Such a tool must be called as a task, and a plain call is an error. */
export const needsTask = (definition: unknown): boolean =>
  valueAt(definition, 'execution', 'taskSupport') === 'required';
