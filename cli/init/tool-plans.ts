import { type JsonObject, valueAt } from '../../harness/common/json.js';
import type { Report } from '../../harness/report/report.js';
import type { ToolOptions } from '../../harness/settings/options.js';
import { COVERAGE_WORDS, isUnchecked, toolRowsOf } from '../../reports/coverage.js';
import { isDryRun } from '../../reports/dry-run.js';
import type { Plan } from '../config/plan.js';
import type { CheckFlags } from '../flags.js';
import { type Concealer, showsMask } from './concealer.js';
import type { Change, Note, Update } from './update.js';

/** A plan for each tool that was walked over two pages, and a note on each that was not reached. */
export function toolPlans(
  report: Report,
  { options }: Plan,
  flags: CheckFlags,
  document: JsonObject,
  concealer: Concealer,
): Update {
  const rows = toolRowsOf(report);
  const notes = rows.filter(isUnchecked).map(
    ({ tool, status, reason }): Note => ({
      kind: 'tool',
      name: tool,
      text: `(${COVERAGE_WORDS[status]}): ${reason}`,
    }),
  );
  const changes: Change[] = [];
  for (const { tool, status, run } of rows) {
    const list = run.lists.find((each) => each.tool === tool);
    if (status !== 'checked' || !list || list.pages < 2 || list.template || showsMask(tool)) continue;
    const { args, notes: onSecrets } = withoutSecrets(tool, list.args, concealer);
    notes.push(...onSecrets);
    const typed = flags.tool?.find(({ name }) => name === tool);
    changes.push(...changesFor(tool, args, typed, valueAt(document, 'plan', tool) !== undefined));
  }
  const sawEveryTool = !isDryRun(report) && !options.tools && report.errors.length === 0;
  return {
    changes,
    notes,
    settles: ({ kind, name }) => kind === 'tool' && (sawEveryTool || rows.some(({ tool }) => tool === name)),
  };
}

/** An entry that is there is the user's, but for what the command line says of its tool. */
function changesFor(
  tool: string,
  args: JsonObject | undefined,
  typed: ToolOptions | undefined,
  isPlanned: boolean,
): Change[] {
  if (!isPlanned) return [{ path: ['plan', tool], value: { args, paging: typed?.paging, pages: true } }];
  return [
    ...(typed?.args ? [{ path: ['plan', tool, 'args'], value: args }] : []),
    ...(typed?.paging ? [{ path: ['plan', tool, 'paging'], value: typed.paging }] : []),
  ];
}

export function withoutSecrets(
  tool: string,
  args: JsonObject = {},
  concealer: Concealer,
): { args?: JsonObject; notes: Note[] } {
  const secret = Object.keys(args).filter((name) => showsMask(args[name]) || concealer.holdsSecret(args[name], name));
  const kept = Object.entries(args).filter(([name]) => !secret.includes(name));
  const text = `has secrets that were left out: ${secret.join(', ')}. Give them under "arguments", as "\${VAR}".`;
  return {
    args: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    notes: secret.length > 0 ? [{ kind: 'tool', name: tool, text }] : [],
  };
}
