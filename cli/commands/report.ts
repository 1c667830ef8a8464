import { parseWith } from '../../api/options-schema.js';
import { UsageError } from '../../harness/errors.js';
import { parseUserJson, readUserFile } from '../../harness/files.js';
import { valueAt } from '../../harness/json.js';
import { LIMITS } from '../../harness/limits.js';
import { reportSchema } from '../../reports/schema.js';
import type { ReportFlags } from '../formats.js';
import { publish, requireDistinctTargets } from '../output.js';

/** The exit code is that of the rendering, not of the stored run. */
export async function report(path: string, reports: ReportFlags): Promise<void> {
  requireDistinctTargets(reports, [path]);
  const document = await parseUserJson(await readUserFile(path, 'report', LIMITS.reportBytes), path);
  const version = valueAt(document, 'schemaVersion');
  if (typeof version !== 'number')
    throw new UsageError(`${path} is not a report that --json wrote: it has no "schemaVersion".`);
  if (version !== 1) throw new UsageError(`${path} has the format version ${version}, and this release reads 1.`);
  process.exitCode = (await publish(parseWith(reportSchema, document, path), reports)) ? 0 : 2;
}
