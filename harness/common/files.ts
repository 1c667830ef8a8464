import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Node, ParseError } from 'jsonc-parser';
import { messageOf, UsageError } from './errors.js';
import { nestsDeeperThan, parseJson } from './json.js';
import { LIMITS, mebibytes } from './limits.js';

/** A file that the user named, as text. `role` says what it is for, as in "baseline". */
export async function readUserFile(path: string, role: string, maxBytes: number): Promise<string> {
  try {
    if ((await stat(path)).size > maxBytes) throw new Error(`it is larger than the limit of ${mebibytes(maxBytes)}`);
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
  } catch (error) {
    const cause = error instanceof TypeError ? 'it is not UTF-8 text; save it as UTF-8' : messageOf(error);
    throw new UsageError(`Cannot read the ${role} ${path}: ${cause}.`);
  }
}

export async function writeUserFile(path: string, role: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } catch (error) {
    throw new UsageError(`Cannot write the ${role} to ${path}: ${messageOf(error)}.`);
  }
}

/** Parses JSON as people write it, with comments and trailing commas. */
export async function parseUserJson(text: string, path: string): Promise<unknown> {
  const { parseTree, printParseErrorCode } = await import('jsonc-parser');
  const tooDeep = new UsageError(`${path} is nested more than ${LIMITS.nesting} levels deep.`);
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = valueOfNode(parseTree(text, errors, { allowTrailingComma: true }), text);
  } catch {
    throw tooDeep;
  }
  const [error] = errors;
  if (error) {
    const lines = text.slice(0, error.offset).split('\n');
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    throw new UsageError(`${path} is not valid JSON: ${cause.toLowerCase()} at ${place}.`);
  }
  if (nestsDeeperThan(value, LIMITS.nesting)) throw tooDeep;
  return value;
}

function valueOfNode(node: Node | undefined, text: string): unknown {
  if (node?.type === 'number') return parseJson(text.slice(node.offset, node.offset + node.length));
  // The children of a property are its key and its value.
  const children = node?.children?.map((child) => valueOfNode(child, text));
  return node?.type === 'object' ? Object.fromEntries(children as [string, unknown][]) : (children ?? node?.value);
}
