import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { UsageError } from '../../harness/common/errors.js';

/** Those that prompt the user, run a command, or read the editor's settings. */
const NEEDS_THE_EDITOR = /\$\{(input|command|config):(?!-)[^}]*\}/;

/** Replaces the variables that VS Code and Cursor define themselves. */
export function withEditorVariables(text: string, workspace: string, source: string): string {
  const prompt = NEEDS_THE_EDITOR.exec(text);
  if (prompt) throw new UsageError(`${source}: only the editor can ask for ${prompt[0]}. Use \${env:NAME} there.`);
  const values = new Map([
    ['workspaceFolder', workspace],
    ['workspaceFolderBasename', basename(workspace)],
    ['userHome', homedir()],
    ['pathSeparator', sep],
    ['/', sep],
  ]);
  return text.replace(/\$\{(\w+|\/)(?::-[^}]*)?\}/g, (variable, name: string) => values.get(name) ?? variable);
}
