import type { Report } from '../report.js';
import type { Secrets } from './secrets.js';

/** Fields with a fixed vocabulary, which `--env MODE=fail` must not corrupt. */
const FIXED = new Set([
  'version',
  'verdict',
  'startedAt',
  'rules',
  'transport',
  'method',
  'status',
  'ending',
  'clients',
]);

/** The one door through which a report leaves the harness. Commands are masked as they are built. */
export function maskReport(report: Report, secrets: Secrets): Report {
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string') return secrets.mask(value);
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== 'object' || value === null) return value;
    const isFixed = (key: string): boolean =>
      FIXED.has(key)
        ? key !== 'version' || value === report
        : ['reproduce', 'command'].includes(key) || (key === 'id' && 'status' in value);
    const entries = Object.entries(value).filter(([, child]) => child !== undefined);
    return Object.fromEntries(entries.map(([key, child]) => [key, isFixed(key) ? child : mask(child)]));
  };
  return mask(report) as Report;
}
