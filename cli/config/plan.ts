import type { NamedServer } from '../../harness/runner/suite.js';
import type { CheckOptions, SuiteOptions } from '../../harness/settings/options.js';
import type { ReportFlags } from '../formats.js';

/** What the command line and the configuration ask for together. Flags win. */
export interface Plan {
  servers: NamedServer[];
  options: SuiteOptions;
  reports: ReportFlags;
}

export function planOf({ command, args, url, headers, start, env, cwd, oauth, ...options }: CheckOptions): Plan {
  return { servers: [{ command, args, url, headers, start, env, cwd, oauth }], options, reports: {} };
}
