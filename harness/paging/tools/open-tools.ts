import { ServerError } from '../../errors.js';
import { recordWalk } from '../../history/record.js';
import { valueAt } from '../../json.js';
import type { ToolOptions } from '../../options.js';
import { didYouMean, quote } from '../../text.js';
import type { Connection } from '../../wire/protocol/connection.js';
import { openMethodList } from '../method-list.js';
import { TOOLS_LIST } from '../methods.js';
import type { PagedList } from '../paged-list.js';
import { ToolCaller } from './caller.js';
import { inferConvention } from './convention.js';
import { inferInputs, parametersOf } from './inputs.js';
import { toolList } from './tool-list.js';

const CATALOGUE_WALK = { maxPages: 10_000, maxStall: 200, sampled: false };

/** For each named tool, a function that opens it as a paged list. No tool is called before that. */
export async function toolOpeners(connection: Connection, tools: ToolOptions[]): Promise<(() => Promise<PagedList>)[]> {
  if (!valueAt(connection.session.capabilities, 'tools')) throw new ServerError('The server declares no tools.');
  const catalogue = (await openMethodList(connection, TOOLS_LIST)) as PagedList;
  const definitions = new Map<string, unknown>();
  const { items, ending } = await recordWalk((cursor) => catalogue.fetch(cursor), {
    ...CATALOGUE_WALK,
    onPage: (page) =>
      page.ids.forEach((id, n) => {
        if (tools.some(({ name }) => name === id)) definitions.set(id, page.items[n]);
      }),
  });

  return tools.map((tool) => async () => {
    if (definitions.has(tool.name)) return openTool(connection, tool, definitions.get(tool.name));
    if (ending.kind === 'broken') throw new ServerError(`On tools/list, the server ${ending.failure.message}.`);
    throw new ServerError(`The server has no tool ${quote(tool.name)}.${didYouMean(tool.name, items.slice(0, 1000))}`);
  });
}

async function openTool(
  connection: Connection,
  { name, args = {}, paging = {} }: ToolOptions,
  definition: unknown,
): Promise<PagedList> {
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
  return toolList(caller, await inferConvention(caller, valueAt(definition, 'outputSchema'), paging));
}
