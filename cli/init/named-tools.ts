import { type JsonObject, valueAt } from '../../harness/common/json.js';
import type { ToolOptions } from '../../harness/settings/options.js';
import type { Concealer } from './concealer.js';
import { withoutSecrets } from './tool-plans.js';
import type { Note, Update } from './update.js';

const NARROWS: Note = {
  kind: 'key',
  name: 'tools',
  text: 'narrows each run to these tools. Remove it to check them all.',
};

/** What `--tool` names. A file that checks every tool gets none of it, since that would turn the others off. */
export function namedTools(typed: ToolOptions[] | undefined, document: JsonObject, concealer: Concealer): Update {
  const inFile = Array.isArray(document.tools) ? document.tools : undefined;
  const settles: Update['settles'] = ({ kind, name }) => kind === 'key' && name === 'tools' && !inFile;
  if (!typed || (!inFile && Object.keys(document).length > 0)) return { changes: [], notes: [], settles };
  const tools = typed.map((tool) => ({ ...tool, ...withoutSecrets(tool.name, tool.args, concealer) }));
  const others = (inFile ?? []).filter((other) => !typed.some(({ name }) => name === valueAt(other, 'name')));
  return {
    changes: [{ path: ['tools'], value: [...others, ...tools.map(({ notes, ...tool }) => tool)] }],
    notes: [NARROWS, ...tools.flatMap(({ notes }) => notes)],
    settles,
  };
}
