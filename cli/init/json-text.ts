import { applyEdits, type Edit, findNodeAtLocation, modify, type Node, parseTree } from 'jsonc-parser';
import { canonicalJson, parseJson, stringifyJson } from '../../harness/common/json.js';
import { printable } from '../../reports/text.js';
import type { Change } from './update.js';

export const lineEndingOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Changes JSON with comments in place. The parser's own formatting would also rewrite the user's lines beside an edit. */
export const withChanges = (text: string, changes: Change[]): string => changes.reduce(withChange, text);

function withChange(text: string, { path, value }: Change): string {
  const node = nodeAt(text, path);
  if (value === undefined) return node ? withoutProperty(text, node.parent as Node) : text;
  if (node) {
    const isSame = canonicalJson(parseJson(text.slice(node.offset, endOf(node)))) === canonicalJson(value);
    return isSame ? text : applyEdits(text, [{ offset: node.offset, length: node.length, content: oneLine(value) }]);
  }
  const parent = nodeAt(text, path.slice(0, -1));
  if (!parent)
    return withChanges(text, [
      { path: path.slice(0, -1), value: {} },
      { path, value },
    ]);
  return applyEdits(text, [insertion(text, parent, { path, value })]);
}

const nodeAt = (text: string, path: string[]): Node | undefined => findNodeAtLocation(parseTree(text) as Node, path);

const endOf = ({ offset, length }: Node): number => offset + length;

function insertion(text: string, parent: Node, { path, value }: Change): Edit {
  const last = parent.children?.at(-1);
  const tail = text.slice(last ? endOf(last) : parent.offset, endOf(parent));
  // After the last key, ours would come between that key and the comment on its line.
  const isFirst = !last || /^[^\n]*\//.test(tail);
  const [edit] = modify(text, path, null, { getInsertionIndex: (keys) => (isFirst ? 0 : keys.length) }) as [Edit];
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const lineAt = (depth: number): string => lineEndingOf(text) + indent.repeat(depth);
  const property = `${lineAt(path.length)}${oneLine(path.at(-1))}: ${oneLine(value)}`;
  if (last) return { ...edit, content: isFirst ? `${property},` : `,${property}` };
  return { ...edit, content: tail.includes('\n') ? property : property + lineAt(path.length - 1) };
}

/** `modify` would take the comments around the key with it. */
function withoutProperty(text: string, property: Node): string {
  const comma = /^(\s*(?:\/\/.*\s*|\/\*[\s\S]*?\*\/\s*)*),/.exec(text.slice(endOf(property)));
  const rest = (comma?.[1] ?? '') + text.slice(endOf(property) + (comma?.[0].length ?? 0));
  const before = text.slice(0, property.offset);
  return (/^\r?\n/.test(rest) ? before.replace(/\r?\n[ \t]*$/, '') : before) + rest;
}

/** The escapes that `printable` writes are JSON's own. */
const oneLine = (value: unknown): string =>
  printable(
    stringifyJson(value, undefined, 1)
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/\n */g, ' '),
  );
