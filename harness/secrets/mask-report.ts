import { isObject } from '../common/json.js';
import { withoutDigests } from '../common/text.js';
import type { Report } from '../report/report.js';
import type { Secrets } from './secrets.js';

/** Our own words, which `--env MODE=fail` must not corrupt, and commands, which are masked as they are built. */
const OURS = new Set([
  'verdict',
  'startedAt',
  'rules',
  'leftOut',
  'transport',
  'method',
  'status',
  'ending',
  'reproduce',
  'command',
  'allToolsCommand',
  'role',
  'unit',
  'basis',
  'example',
]);

/** The one door through which a report leaves the harness. */
export function maskReport(report: Report, secrets: Secrets): Report {
  const mask = (value: unknown, isArgument = false): unknown => {
    if (typeof value === 'string') return secrets.mask(withoutDigests(value));
    if (Array.isArray(value)) return value.map((each) => mask(each, isArgument));
    if (!isObject(value)) return value;
    // A tool's argument may be called anything, also "command" or "status".
    const isOurs = (key: string): boolean => !isArgument && (OURS.has(key) || (key === 'id' && 'status' in value));
    const entries = Object.entries(value).filter(([, child]) => child !== undefined);
    return Object.fromEntries(
      entries.map(([key, child]) => [key, isOurs(key) ? child : mask(child, isArgument || key === 'args')]),
    );
  };
  return mask(report) as Report;
}
