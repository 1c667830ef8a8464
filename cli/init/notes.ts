import { parseJson } from '../../harness/common/json.js';
import { printable } from '../../reports/text.js';
import { lineEndingOf } from './json-text.js';
import type { Note, Subject } from './update.js';

const NOTE = /^\/\/ init: (tool|key) ("(?:[^"\\\n]|\\.)*") .*\r?\n/gm;

export const hasNotes = (text: string): boolean => text.search(NOTE) !== -1;

/** Our comments stand at the top of the file, a line each. `printable` leaves nothing that could end such a line. */
export function withNotes(text: string, notes: Note[], isSettled: (subject: Subject) => boolean): string {
  const isOutdated = (old: Subject): boolean =>
    isSettled(old) || notes.some(({ kind, name }) => kind === old.kind && name === old.name);
  const rest = text.replace(NOTE, (line, kind: Subject['kind'], name: string) =>
    isOutdated({ kind, name: String(parseJson(name)) }) ? '' : line,
  );
  const lines = notes.map(({ kind, name, text: words }) =>
    printable(`// init: ${kind} ${JSON.stringify(name)} ${words}`),
  );
  return [...new Set(lines), rest].join(lineEndingOf(text));
}
