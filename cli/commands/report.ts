import { parseUserJson, readUserFile } from '../../harness/common/files.js';
import { LIMITS } from '../../harness/common/limits.js';
import type { ReportFlags } from '../formats.js';
import { publish, requireDistinctTargets } from '../output.js';
import { storedReport } from '../stored-report.js';

/** The exit code is that of the rendering, not of the stored run. */
export async function report(
  path: string,
  { verbose, ...reports }: ReportFlags & { verbose?: boolean },
): Promise<void> {
  requireDistinctTargets(reports, [path]);
  const document = await parseUserJson(await readUserFile(path, 'report', LIMITS.reportBytes), path);
  process.exitCode = (await publish(storedReport(document, path), reports, { verbose })) ? 0 : 2;
}
