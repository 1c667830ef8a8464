import { stringifyJson } from '../harness/common/json.js';
import type { Report } from '../harness/report/report.js';
import { printable } from './text.js';

/** The escapes that `printable` writes are JSON's own, so the text parses to the same report. */
export function renderJson(report: Report): string {
  return `${stringifyJson(report, undefined, 2).split('\n').map(printable).join('\n')}\n`;
}
