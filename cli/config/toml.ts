import { parse, TomlError } from 'smol-toml';
import { UsageError } from '../../harness/common/errors.js';
import type { JsonObject } from '../../harness/common/json.js';

export function parseUserToml(text: string, path: string): JsonObject {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message shows the lines around the mistake, which may hold a secret.
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    throw new UsageError(`${path} is not valid TOML: ${cause} at line ${error.line}, column ${error.column}.`);
  }
}
