import { fromJSONSchema } from 'zod';
import { parseWith } from '../api/options-schema.js';
import schema from '../docs/report.schema.json' with { type: 'json' };
import { UsageError } from '../harness/common/errors.js';
import { valueAt } from '../harness/common/json.js';
import type { Report } from '../harness/report/report.js';

/** Checks a document against the published schema, which is made from the `Report` type. */
export function storedReport(document: unknown, path: string): Report {
  const version = valueAt(document, 'schemaVersion');
  if (typeof version !== 'number')
    throw new UsageError(`${path} is not a report that --json wrote: it has no "schemaVersion".`);
  if (version !== 1) throw new UsageError(`${path} has the format version ${version}, and this release reads 1.`);
  return parseWith(fromJSONSchema(schema as never) as never, document, path);
}
