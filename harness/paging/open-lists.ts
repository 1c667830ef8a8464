import { ServerError } from '../common/errors.js';
import type { Connection } from '../wire/protocol/connection.js';
import { openMethodList } from './method-list.js';
import { declaredMethods } from './methods.js';
import type { OpenedList } from './paged-list.js';

/** The list methods that the settings choose. `errors` say why some could not be opened, and the others are still checked. */
export async function openLists(connection: Connection): Promise<{ lists: OpenedList[]; errors: ServerError[] }> {
  const { session, context } = connection;
  const { tools = [], lists: chosen = [], allTools, timeout } = context.settings;
  const methods = declaredMethods(session.capabilities, session.revision).filter(({ method }) =>
    chosen.length > 0 ? chosen.includes(method) : allTools || tools.length === 0,
  );
  const [lists, errors]: [OpenedList[], ServerError[]] = [[], []];
  // One at a time, so that a crash here is charged to the right list.
  for (const shape of methods) {
    const began = performance.now();
    try {
      const list = await openMethodList(connection, shape);
      if (list) lists.push(list);
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      errors.push(error);
      // A server that has answered nothing yet would cost each further list its time-outs.
      if (lists.length === 0 && performance.now() - began >= timeout) break;
    }
  }
  return { lists, errors };
}
