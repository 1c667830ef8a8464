import type { Rule } from '../harness/report.js';

const SPECIFICATION = 'https://modelcontextprotocol.io/specification/2026-07-28';

const PAGES = {
  model: 'server/utilities/pagination#pagination-model',
  response: 'server/utilities/pagination#response-format',
  guidelines: 'server/utilities/pagination#implementation-guidelines',
  errors: 'server/utilities/pagination#error-handling',
  schema: 'schema',
  tools: 'server/tools',
  caching: 'server/utilities/caching',
} as const;

/** `level` is the specification's own word, or `own` for a rule of this suite. The link gives the context. */
export function basis(level: Rule['basis']['level'], page: keyof typeof PAGES, text: string): Rule['basis'] {
  return { level, text, url: `${SPECIFICATION}/${PAGES[page]}` };
}
