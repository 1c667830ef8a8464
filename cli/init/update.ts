import type { JsonObject } from '../../harness/common/json.js';

export interface SettingsFile {
  path: string;
  text: string;
  document: JsonObject;
}

/** A value for a key of the file. `undefined` removes the key. */
export interface Change {
  path: string[];
  value: unknown;
}

/** A comment of ours. A later run knows it by its subject. */
export interface Note {
  kind: 'tool' | 'key';
  name: string;
  text: string;
}

export type Subject = Pick<Note, 'kind' | 'name'>;

/** What one part of `init` wants in the file. */
export interface Update {
  changes: Change[];
  notes: Note[];
  /** Whether this run knows better than an earlier comment on the subject. */
  settles(subject: Subject): boolean;
}
