import { ServerError } from '../../errors.js';
import { valueAt } from '../../json.js';
import type { ToolOptions } from '../../options.js';
import { didYouMean, quote } from '../../text.js';
import type { Connection } from '../../wire/protocol/connection.js';
import { effortFor } from '../effort.js';
import type { PagedList } from '../paged-list.js';
import { ToolCaller } from './caller.js';
import { readCatalogue } from './catalogue.js';
import { inferConvention } from './convention.js';
import { inferInputs, parametersOf } from './inputs.js';
import { toolList } from './tool-list.js';

/** For each named tool, a function that opens it as a paged list. No tool is called before that. */
export async function toolOpeners(connection: Connection): Promise<(() => Promise<PagedList>)[]> {
  const { tools = [] } = connection.context.settings;
  const { definitions, failure } = await readCatalogue(connection);
  return tools.map((tool, n) => async () => {
    const nth = tools.slice(0, n).filter(({ name }) => name === tool.name).length;
    if (definitions.has(tool.name)) return openTool(connection, tool, nth, definitions.get(tool.name));
    if (failure) throw new ServerError(`On tools/list, the server ${failure.message}.`);
    throw new ServerError(
      `The server has no tool ${quote(tool.name)}.${didYouMean(tool.name, [...definitions.keys()].slice(0, 1000))}`,
    );
  });
}

async function openTool(
  connection: Connection,
  options: ToolOptions,
  nth: number,
  definition: unknown,
): Promise<PagedList> {
  const { name, args = {}, paging = {} } = options;
  if (valueAt(definition, 'annotations', 'readOnlyHint') !== true && !connection.context.settings.allowWrites) {
    throw new ServerError(
      `The tool ${name} is not marked readOnlyHint: true, so it was not called. If calling it many times is safe, add --allow-writes.`,
    );
  }
  const inputSchema = valueAt(definition, 'inputSchema');
  const inputs = inferInputs(name, inputSchema, paging);
  const ours = [inputs.position?.path[0], inputs.size?.path[0]];
  const missing = parametersOf(inputSchema)
    .filter(
      ({ path, required, schema }) =>
        required && path.length === 1 && !('default' in schema) && !ours.includes(path[0]),
    )
    .flatMap(({ path }) => (valueAt(args, ...path) === undefined ? path : []));
  if (missing.length > 0) {
    const example = JSON.stringify(Object.fromEntries(missing.map((key) => [key, '…'])));
    throw new ServerError(`The tool ${name} needs arguments. Give them with --tool-args '${example}'.`);
  }
  const caller = new ToolCaller(connection, name, inputSchema, inputs, args);
  return toolList(
    caller,
    await inferConvention(caller, valueAt(definition, 'outputSchema'), paging),
    options,
    nth,
    effortFor('tool', connection.context.settings),
  );
}
