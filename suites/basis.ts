import type { Rule } from '../harness/report/report.js';

const SPECIFICATION = 'https://modelcontextprotocol.io/specification';

const PAGES = {
  model: '2026-07-28/server/utilities/pagination#pagination-model',
  response: '2026-07-28/server/utilities/pagination#response-format',
  guidelines: '2026-07-28/server/utilities/pagination#implementation-guidelines',
  errors: '2026-07-28/server/utilities/pagination#error-handling',
  schema: '2026-07-28/schema',
  tools: '2026-07-28/server/tools',
  caching: '2026-07-28/server/utilities/caching',
  tasks: '2025-11-25/basic/utilities/tasks#protocol-errors',
} as const;

/** `level` is the specification's own word, or `own` for a rule of this suite. The link gives the context. */
export function basis(level: Rule['basis']['level'], page: keyof typeof PAGES, text: string): Rule['basis'] {
  return { level, text, url: `${SPECIFICATION}/${PAGES[page]}` };
}

export const TASKS_MUST_REFUSE = basis('MUST', 'tasks', 'An invalid cursor in tasks/list must get the error -32602.');
