import { messageOf, ServerError } from '../../common/errors.js';
import { type JsonObject, stringifyJson } from '../../common/json.js';
import { runsLinesInCmd, unsafeVariableIn } from '../../common/shells.js';
import { within } from '../../common/time.js';
import type { Write } from '../../history/operations.js';
import type { InsertedItem, ToolCall } from '../../settings/option-table.js';
import { filled, placeholdersIn } from '../../settings/placeholders.js';
import { toolCall } from '../../wire/modern.js';
import type { Connection } from '../../wire/protocol/connection.js';
import { troubleWithCall } from '../../wire/protocol/setup.js';
import { isTransient } from '../../wire/transports/transient.js';

export interface HookCall extends Pick<Write, 'outcome' | 'text'> {
  error?: ServerError;
}

/** The user's ways to change the list. Each makes one call, and says how it went. */
export interface Hooks {
  insert(token: string): Promise<HookCall>;
  /** `id` is the identity in the type that the list gave it. */
  delete?(inserted: InsertedItem, id: unknown): Promise<HookCall>;
  /** The placeholders that a delete needs. A shell line or a function may use anything. */
  needs: string[];
  /** The delete is a call of a tool, whose arguments we fill in. */
  hasArguments: boolean;
}

export function hooksFor(connection: Connection): Hooks {
  const { insert, insertCommand, delete: remove, deleteCommand, timeout } = connection.context.settings;
  const deletes = (inserted: InsertedItem, id: unknown): Promise<HookCall> => {
    // The user's code knows no `ExactNumber`, and gets its digits as a string.
    if (typeof remove === 'function')
      return byFunction('delete', () => remove(JSON.parse(JSON.stringify(inserted))), timeout);
    if (remove) return byTool('--delete', remove, { ...inserted, id }, connection);
    const variables = {
      PAGECHECK_TOKEN: inserted.token,
      PAGECHECK_ID: inserted.id,
      PAGECHECK_ITEM: stringifyJson(inserted.item),
    };
    return byShell('--delete-command', deleteCommand as string, variables, timeout);
  };
  const usesOnlyToken = /PAGECHECK_TOKEN/.test(deleteCommand ?? '') && !/PAGECHECK_I/.test(deleteCommand ?? '');
  return {
    insert(token) {
      if (typeof insert === 'function') return byFunction('insert', () => insert(token), timeout);
      if (insert) return byTool('--insert', insert, { token }, connection);
      return byShell('--insert-command', insertCommand as string, { PAGECHECK_TOKEN: token }, timeout);
    },
    delete: (remove ?? deleteCommand) ? deletes : undefined,
    needs: typeof remove === 'object' ? placeholdersIn(remove) : [usesOnlyToken ? 'token' : 'id'],
    hasArguments: typeof remove === 'object',
  };
}

async function byTool(
  flag: string,
  { name, args }: ToolCall,
  values: JsonObject,
  connection: Connection,
): Promise<HookCall> {
  const { message, reply } = await connection.request(
    toolCall(connection.session.revision, { name, args: filled(args, values) as JsonObject }),
  );
  const trouble = troubleWithCall(reply);
  const text = { sent: message, received: reply.raw || `(the server ${trouble})` };
  if (!trouble) return { outcome: 'done', text };
  const error = new ServerError(`On the ${flag} call of ${name}, the server ${trouble}.`);
  if (isTransient(reply) || reply.kind === 'timeout') return { outcome: 'unsure', text, error };
  return { outcome: reply.kind === 'result' || reply.kind === 'error' ? 'refused' : 'cut off', text, error };
}

/** Nothing from the server may be read as shell, so values reach the line only through its environment. */
async function byShell(flag: string, command: string, env: Record<string, string>, timeout: number): Promise<HookCall> {
  const unsafe = runsLinesInCmd() && unsafeVariableIn(command, env);
  if (unsafe) {
    const cause = `The ${flag} was not run, since cmd would read part of %${unsafe}% as a command.`;
    return { outcome: 'refused', error: new ServerError(`${cause} Let your program read the variable itself.`) };
  }
  // A run over HTTP starts sooner without the library behind this.
  const { ProcessTree } = await import('../../wire/transports/process.js');
  const shell = new ProcessTree({ command, env });
  shell.stdin.end();
  shell.keepTailOf(shell.stdout);
  const ending = await within(timeout, shell.exited);
  await shell.stop({ readsStdin: false });
  if (ending === 'exited with code 0') return { outcome: 'done' };
  const error = new ServerError(`The ${flag} ${ending ?? `did not end within ${timeout} ms`}.`, shell.tail);
  return { outcome: ending ? 'refused' : 'cut off', error };
}

async function byFunction(name: string, call: () => unknown, timeout: number): Promise<HookCall> {
  const ended = Promise.resolve()
    .then(call)
    .then(
      (): HookCall => ({ outcome: 'done' }),
      (cause): HookCall => ({
        outcome: 'refused',
        error: new ServerError(`The ${name} function failed: ${messageOf(cause)}.`),
      }),
    );
  const late = `The ${name} function did not end within ${timeout} ms.`;
  return (await within(timeout, ended)) ?? { outcome: 'cut off', error: new ServerError(late) };
}
