import { existsSync } from 'node:fs';
import { parseConfig, readConfigText } from '../../api/settings-file.js';
import { UsageError } from '../../harness/common/errors.js';
import { writeUserFile } from '../../harness/common/files.js';
import { dialectOf } from '../config/dialects.js';
import { type CheckFlags, DEFAULT_SETTINGS } from '../flags.js';
import { Concealer } from '../init/concealer.js';
import { withChanges } from '../init/json-text.js';
import { namedTools } from '../init/named-tools.js';
import { nextSteps } from '../init/next-steps.js';
import { withNotes } from '../init/notes.js';
import { toolPlans } from '../init/tool-plans.js';
import { typedSettings } from '../init/typed-settings.js';
import type { SettingsFile } from '../init/update.js';
import { say } from '../output.js';
import { planFrom } from '../plan.js';
import { runPlan } from './check.js';

/** Explores a server, and writes the settings with which a bare `mcp-pagecheck` checks it again. */
export async function init(words: string[], command: string[], flags: CheckFlags): Promise<void> {
  const path = flags.config ?? DEFAULT_SETTINGS;
  const hasTarget = words.length + command.length > 0;
  const isNew = !existsSync(path);
  if (isNew && !hasTarget)
    throw new UsageError('Name a server: "mcp-pagecheck init -- node server.js" or "mcp-pagecheck init URL".');
  // A file that we could not keep is refused before any call is made.
  await readSettings(path);

  const plan = await planFrom(words, command, { ...flags, config: isNew ? undefined : path });
  plan.options.explore = true;
  const report = await runPlan(plan, { ...flags, config: path }, hasTarget);
  if (report.interrupted || report.runs.length === 0 || plan.options.dryRun) {
    const cause = report.interrupted
      ? 'the run was interrupted'
      : report.runs.length === 0
        ? 'the server could not be checked'
        : 'this was a dry run';
    return say(plan.reports, ['', `Nothing was written to ${path}, since ${cause}.`]);
  }

  const concealer = new Concealer(plan, report);
  // The run may have been long, and the file edited meanwhile.
  const file = await readSettings(path);
  const parts = [
    typedSettings(plan, flags, hasTarget, file, concealer),
    namedTools(flags.tool, file.document, concealer),
    toolPlans(report, plan, flags, file.document, concealer),
  ];
  const edited = withChanges(
    file.text,
    parts.flatMap(({ changes }) => changes),
  );
  const text = withNotes(
    edited,
    parts.flatMap(({ notes }) => notes),
    (subject) => parts.some(({ settles }) => settles(subject)),
  );
  await writeUserFile(path, 'settings', text);
  const written = { path, text, document: await parseConfig(text, path) };
  say(plan.reports, ['', ...nextSteps(written, report, flags, concealer.variables)]);
}

async function readSettings(path: string): Promise<SettingsFile> {
  const refusal = new UsageError(`init writes settings of its own, in JSON, and ${path} is a client's configuration.`);
  if (/\.toml$/i.test(path)) throw refusal;
  const text = existsSync(path) ? await readConfigText(path) : '{}\n';
  const document = await parseConfig(text, path);
  if (dialectOf(document, path)) throw refusal;
  return { path, text, document };
}
