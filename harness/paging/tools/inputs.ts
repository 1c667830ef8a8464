import { ServerError } from '../../errors.js';
import { isObject, type JsonObject, valueAt } from '../../json.js';
import type { ToolPaging } from '../../options.js';
import { didYouMean } from '../../text.js';
import { bestNamed, dotted, undecided, undotted, vocabulary } from './names.js';

export interface Parameter {
  path: string[];
  schema: JsonObject;
  required: boolean;
}

/** The arguments by which a tool pages. */
export interface Inputs {
  style: 'cursor' | 'offset' | 'page' | 'none';
  position?: Parameter;
  size?: Parameter;
}

const STYLES = ['cursor', 'offset', 'page'] as const;
const NAMES = {
  cursor: vocabulary(
    'cursor pagetoken startcursor nextcursor nexttoken nextpagetoken pagecursor aftercursor continuationtoken paginationtoken startingafter after',
    'continuation marker',
  ),
  offset: vocabulary('offset skip startindex startat', 'start from'),
  page: vocabulary('page pagenumber pagenum pageno pageindex'),
  size: vocabulary('limit first pagesize perpage maxresults maxcount maxitems', 'count size top take max numresults'),
};

export function looksPaged(inputSchema: unknown): boolean {
  if (!isObject(inputSchema) || !inputSchema.properties) return false;
  return positionsIn(parametersOf(inputSchema)).some(({ path }) => !/^(start|from)$/.test(path.at(-1) ?? ''));
}

export function inferInputs(tool: string, inputSchema: unknown, paging: ToolPaging): Inputs {
  const parameters = parametersOf(inputSchema);
  const given = (name: string): Parameter => {
    const names = parameters.map(({ path }) => dotted(path));
    // A schema that lists no arguments leaves the user free to name any.
    if (names.length === 0) return { path: undotted(name), schema: {}, required: false };
    const parameter = parameters[names.indexOf(name)];
    if (parameter) return parameter;
    throw new ServerError(`The tool ${tool} has no argument "${name}".${didYouMean(name, names)}`);
  };

  const chosen = STYLES.flatMap((style) => (paging[style] ? [{ ...given(paging[style]), style }] : []));
  const positions = chosen.length > 0 ? chosen : positionsIn(parameters);
  const sizes = paging.size ? [given(paging.size)] : bestNamed(parameters.filter(mayBeNumeric), NAMES.size);
  const several = (candidates: Parameter[]): string =>
    `it takes ${candidates.map(({ path }) => dotted(path)).join(' and ')}`;
  if (positions.length > 1) {
    throw undecided(
      tool,
      several(positions),
      positions.map(({ style, path }) => [style, dotted(path)]),
    );
  }
  if (sizes.length > 1)
    throw undecided(
      tool,
      several(sizes),
      sizes.map(({ path }) => ['size', dotted(path)]),
    );
  return { style: positions[0]?.style ?? 'none', position: positions[0], size: sizes[0] };
}

function positionsIn(parameters: Parameter[]): (Parameter & { style: (typeof STYLES)[number] })[] {
  const isDate = ({ schema }: Parameter): boolean => /date|time/.test(String(schema.format));
  const fitting = {
    cursor: parameters.filter((each) => !isDate(each) && !typesOf(each).includes('boolean')),
    offset: parameters.filter(mayBeNumeric),
    page: parameters.filter(mayBeNumeric),
  };
  const found = (tier: 'sure' | 'possible') =>
    STYLES.flatMap((style) =>
      bestNamed(fitting[style], { sure: NAMES[style][tier], possible: [] }).map((each) => ({ ...each, style })),
    );
  return found('sure').length > 0 ? found('sure') : found('possible');
}

const typesOf = ({ schema }: Parameter): unknown[] => [schema.type ?? []].flat();

function mayBeNumeric(parameter: Parameter): boolean {
  const types = typesOf(parameter);
  return types.length === 0 || types.includes('integer') || types.includes('number');
}

/** The arguments, and those one object down, where Python tools often keep theirs. */
export function parametersOf(root: unknown): Parameter[] {
  const within = (schema: JsonObject, parent: string[]): Parameter[] =>
    Object.entries(isObject(schema.properties) ? schema.properties : {}).flatMap(([name, property]) => {
      const required = Array.isArray(schema.required) && schema.required.includes(name);
      const parameter = { path: [...parent, name], schema: flatten(property, root), required };
      return parent.length === 0 ? [parameter, ...within(parameter.schema, [name])] : [parameter];
    });
  return within(flatten(root, root), []);
}

/** Looks through `$ref`, and through the `anyOf` with null that stands for "optional". */
export function flatten(schema: unknown, root: unknown, depth = 0): JsonObject {
  if (!isObject(schema) || depth > 4) return {};
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const inner =
    typeof schema.$ref === 'string'
      ? valueAt(root, ...schema.$ref.split('/').slice(1))
      : Array.isArray(branches) && branches.find((branch) => valueAt(branch, 'type') !== 'null');
  return { ...flatten(inner, root, depth + 1), ...schema };
}

/** The whole numbers that the schema allows, as far as it says. */
export function boundsOf({ schema }: Parameter): { min?: number; max?: number; default?: number } {
  const number = (key: string, shift = 0): number | undefined => {
    const value = schema[key];
    return typeof value === 'number' ? Math.floor(value) + shift : undefined;
  };
  return {
    min: number('minimum') ?? number('exclusiveMinimum', 1),
    max: number('maximum') ?? number('exclusiveMaximum', -1),
    default: number('default'),
  };
}
