import { ServerError } from '../../errors.js';
import { valueAt } from '../../json.js';
import type { ToolOptions } from '../../options.js';
import { didYouMean } from '../../text.js';
import type { ListTraits } from '../paged-list.js';
import type { ToolCaller } from './caller.js';
import type { Vocabulary } from './names.js';
import { dotted, named, undotted, vocabulary } from './names.js';
import type { Parameter } from './schema.js';
import { mayBe, mayBeNumeric, parametersOf } from './schema.js';

export interface Position extends Parameter {
  style: 'cursor' | 'offset' | 'page';
  /** The offset or page number of the first page, if a trial has shown it. */
  origin?: number;
}

/** The arguments by which a tool pages. */
export interface Inputs {
  position?: Position;
  size?: Parameter;
}

/** Candidates for one of the inputs. Unless they are `sure`, their names also have other meanings. */
export interface Named<T> {
  candidates: T[];
  isSure: boolean;
}

export const POSITION_NAMES = {
  cursor: vocabulary(
    'cursor pagetoken startcursor nextcursor nexttoken nextpagetoken pagecursor aftercursor continuationtoken paginationtoken paginationcursor startingafter after',
    'continuation marker',
  ),
  offset: vocabulary(
    'offset skip startindex startat pageoffset startoffset',
    'start from fromindex startline startchar',
  ),
  page: vocabulary('page pagenumber pagenum pageno pagenr pageindex pageidx'),
};
const SIZE_NAMES = vocabulary(
  'limit first pagesize perpage pagelimit maxresults maxcount maxitems',
  'count size top take max numresults length maxlength maxchars maxlines',
);
const STYLES = ['cursor', 'offset', 'page'] as const;

export const styleOf = ({ position }: Inputs): ListTraits['position'] => position?.style ?? 'none';

export function looksPaged(definition: unknown): boolean {
  const inputSchema = valueAt(definition, 'inputSchema');
  if (!valueAt(inputSchema, 'properties')) return false;
  const { candidates } = namedPositions(parametersOf(inputSchema));
  return candidates.some(({ path }) => !/^(start|from)$/.test(path.at(-1) ?? ''));
}

export const isReadOnly = (definition: unknown): boolean => valueAt(definition, 'annotations', 'readOnlyHint') === true;

/** The required arguments that neither we nor `args` supply. */
export function missingArguments(definition: unknown, { args = {}, paging = {} }: Partial<ToolOptions> = {}): string[] {
  const parameters = parametersOf(valueAt(definition, 'inputSchema'));
  const named = [...namedPositions(parameters).candidates, ...namedSizes(parameters).candidates];
  const given = [paging.cursor, paging.offset, paging.page, paging.size].map((name) => undotted(name ?? '')[0]);
  const ours = [...named.map(({ path }) => path[0]), ...given];
  return parameters
    .filter(({ path, required, schema }) => required && path.length === 1 && !('default' in schema))
    .flatMap(({ path }) => path)
    .filter((name) => !ours.includes(name) && valueAt(args, name) === undefined);
}

/** What the user has said, or else what the names suggest. */
export function namedInputs({ name, parameters, paging }: ToolCaller): {
  positions: Named<Position>;
  sizes: Named<Parameter>;
} {
  const given = (argument: string): Parameter => {
    const names = parameters.map(({ path }) => dotted(path));
    // A schema that lists no arguments leaves the user free to name any.
    if (names.length === 0) return { path: undotted(argument), schema: {}, required: false };
    const parameter = parameters[names.indexOf(argument)];
    if (parameter) return parameter;
    throw new ServerError(`The tool ${name} has no argument "${argument}".${didYouMean(argument, names)}`);
  };
  const chosen = STYLES.flatMap((style) => (paging[style] ? [{ ...given(paging[style]), style }] : []));
  return {
    positions: chosen.length > 0 ? { candidates: chosen, isSure: true } : namedPositions(parameters),
    sizes: paging.size ? { candidates: [given(paging.size)], isSure: true } : namedSizes(parameters),
  };
}

export function isDate({ path, schema }: Parameter): boolean {
  const isDescribedSo = path.at(-1) === 'after' && /\b(date|time(stamp)?|ISO)\b/i.test(String(schema.description));
  return (
    /date|time/.test(String(schema.format)) || (isDescribedSo && !/cursor|pagina/i.test(String(schema.description)))
  );
}

function namedPositions(parameters: Parameter[]): Named<Position> {
  const fitting = {
    cursor: parameters.filter((each) => !isDate(each) && mayBe(each, 'string', 'integer', 'number')),
    offset: parameters.filter(mayBeNumeric),
    page: parameters.filter(mayBeNumeric),
  };
  return byTier((tier) =>
    STYLES.flatMap((style) => named(fitting[style], POSITION_NAMES[style][tier]).map((each) => ({ ...each, style }))),
  );
}

const namedSizes = (parameters: Parameter[]): Named<Parameter> =>
  byTier((tier) => named(parameters.filter(mayBeNumeric), SIZE_NAMES[tier]));

function byTier<T>(find: (tier: keyof Vocabulary) => T[]): Named<T> {
  const sure = find('sure');
  return sure.length > 0 ? { candidates: sure, isSure: true } : { candidates: find('possible'), isSure: false };
}
