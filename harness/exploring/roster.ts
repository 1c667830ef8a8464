import { usersShell } from '../common/shells.js';
import { isAllowed, matchesAny, needsTask, type Safety } from '../gate/consent.js';
import { namedPositions } from '../inference/guessers/position.js';
import { toolOf } from '../inference/tool-of.js';
import type { ToolCoverage } from '../report/report.js';
import { mayBe, mayBeNumber } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { Tool } from '../schema/tool.js';
import type { SuiteOptions } from '../settings/options.js';
import type { Catalogue } from '../tools/catalogue.js';
import { NEEDS_TASK } from '../tools/open-tools.js';

export type Coverage = Pick<ToolCoverage, 'status' | 'reason'>;

/** A tool of the server, and why it may not be called, if it may not. */
export interface Listed {
  tool: Tool;
  ban?: Coverage;
}

/** The positions for which --all-tools calls a tool. The list is fixed, so that a new release calls no more tools than an old one. */
const USUAL = {
  cursor:
    /^(cursor|pagetoken|startcursor|next(cursor|token|pagetoken)|pagecursor|aftercursor|continuation(token)?|pagination(token|cursor)|(starting)?after|marker)$/,
  number: /^(offset|skip|start(index|at|offset|line|char)|pageoffset|fromindex|page(number|num|no|nr|index|idx)?)$/,
};

export const rosterOf = ({ tools }: Catalogue, settings: SuiteOptions): Listed[] =>
  [...tools].map(([name, { definition, safety }]) => {
    const ban = banOn(name, definition, safety, settings);
    return { tool: toolOf({ name }, definition, !ban), ban };
  });

function banOn(name: string, definition: unknown, safety: Safety, settings: SuiteOptions): Coverage | undefined {
  if (matchesAny(settings.skipTools, name)) return { status: 'skipped', reason: 'It is named by --skip-tool.' };
  if (needsTask(definition))
    return {
      status: 'not-allowed',
      reason: `It ${NEEDS_TASK}. To stop counting it, add ${flagFor('--skip-tool', name)}.`,
    };
  if (isAllowed(name, safety, settings)) return undefined;
  const said = safety === 'writes' ? 'It says that it writes' : 'It is not marked readOnlyHint: true';
  return { status: 'not-allowed', reason: `${said}. If it only reads, add ${flagFor('--assume-read-only', name)}.` };
}

export const flagFor = (flag: string, value: string): string => `${flag} ${usersShell().word(value)}`;

export const hasUsualPosition = (tool: Tool): boolean =>
  namedPositions(tool).some(
    ({ value }) =>
      value.path.length <= 2 &&
      (USUAL.cursor.test(value.name)
        ? mayBe(value, 'string', 'integer', 'number')
        : USUAL.number.test(value.name) && mayBeNumber(value)),
  );

/** `sent` are the dotted paths of the arguments that a served query had. */
export function rowFor({ name, arguments: all }: Tool, shortfall: Coverage, sent: string[] = []): ToolCoverage {
  const names = all.filter(({ hasProperties }) => !hasProperties).map(({ path }) => dotted(path));
  const isTried = (argument: string): boolean => sent.some((each) => `${argument}.`.startsWith(`${each}.`));
  return { tool: name, ...shortfall, tried: names.filter(isTried), untried: names.filter((each) => !isTried(each)) };
}
