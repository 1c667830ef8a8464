import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { defined, MERGED_BY_NAME } from '../../api/overrides.js';
import { isObject, type JsonObject, valueAt } from '../../harness/common/json.js';
import type { BaselineOptions } from '../../harness/settings/options.js';
import type { Plan } from '../config/plan.js';
import { type CheckFlags, plainOptionsIn } from '../flags.js';
import { targetsIn } from '../formats.js';
import type { Concealer } from './concealer.js';
import type { Change, Note, SettingsFile, Update } from './update.js';

/** These may hold a secret, and the file takes no `${VAR}` in them. */
const UNEXPANDED = [
  'command',
  'start',
  'baseline',
  'setup',
  'insert',
  'delete',
  'insertCommand',
  'deleteCommand',
  'replicas',
];
const BY_NAME: readonly string[] = [...MERGED_BY_NAME, 'reports'];

const LEFT_OUT = 'was left out, since it holds a secret. Give it as a flag in each run.';

/** The target and the flags, as keys of the file. What was not typed stays as the file has it. */
export function typedSettings(
  plan: Plan,
  flags: CheckFlags,
  hasTarget: boolean,
  file: SettingsFile,
  concealer: Concealer,
): Update {
  const typed = defined({
    ...serverKeys(plan, flags, hasTarget, file, concealer),
    ...optionKeys(plan, flags, file, concealer),
  });
  const secret = UNEXPANDED.filter((key) => concealer.holdsSecret(typed[key]));
  const written = Object.entries(typed).filter(([key]) => !secret.includes(key));
  const [server] = plan.servers;
  // What the new target has put out of use would keep the file from being read.
  const gone = ['command', 'args', 'url', 'cwd', 'env', 'headers', 'start', 'oauth'].filter(
    (key) => hasTarget && !(key in typed) && isBlank(valueAt(server, key)),
  );
  const changes = written.flatMap(([key, value]): Change[] =>
    BY_NAME.includes(key) && isObject(value)
      ? Object.entries(value).map(([name, each]) => ({ path: [key, name], value: each }))
      : [{ path: [key], value }],
  );
  const notes = secret.map((name): Note => ({ kind: 'key', name, text: LEFT_OUT }));
  return {
    changes: [...changes, ...gone.map((key) => ({ path: [key], value: undefined }))],
    notes,
    settles: ({ kind, name }) =>
      kind === 'key' && UNEXPANDED.includes(name) && (name in file.document || name in typed),
  };
}

const isBlank = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

function serverKeys(
  { servers: [server = {}] }: Plan,
  flags: CheckFlags,
  hasTarget: boolean,
  file: SettingsFile,
  concealer: Concealer,
): JsonObject {
  const { command, args = [], url, start, cwd = '.', oauth } = server;
  const folder = fromFile(file, cwd);
  const isFolderNew = flags.cwd !== undefined || ((command ?? start) && !('cwd' in file.document) && folder !== '.');
  // First, so that each variable keeps its own name.
  const env = mapValues(flags.env, (name, value) => concealer.variable(name, value));
  const isOauthNew = flags.oauth ?? flags.oauthClientId ?? flags.oauthScope ?? flags.oauthPort;
  return {
    ...(hasTarget && {
      command,
      args: args.length > 0 ? args.map((word, n) => concealer.word(word, args[n - 1])) : undefined,
      url: url && concealer.word(url),
    }),
    start: flags.start,
    cwd: isFolderNew ? folder : undefined,
    headers: mapValues(flags.header, (name, value) => concealer.header(name, value)),
    env,
    oauth: isOauthNew ? defined({ ...oauth, openBrowser: undefined }) : undefined,
  };
}

function optionKeys({ options }: Plan, flags: CheckFlags, file: SettingsFile, concealer: Concealer): JsonObject {
  // These are for one run. In the file, each would do harm in every run.
  const { seed, dryRun, verbose, saveBaseline, ...typed } = plainOptionsIn(flags);
  const { document } = file;
  const saved = flags.saveKnownFailures && existsSync(flags.saveKnownFailures) ? flags.saveKnownFailures : undefined;
  const knownFailures = typed.knownFailures ?? ('knownFailures' in document ? undefined : saved);
  const hasBaseline = flags.baseline ?? flags.baselineUrl ?? flags.baselineCommand ?? flags.baselineEnv;
  const reports = targetsIn(flags).filter(([, target]) => target !== '-');
  return {
    ...typed,
    explore: typed.explore ?? ('explore' in document ? undefined : true),
    skipTools: typed.skipTools && options.skipTools,
    assumeReadOnly: typed.assumeReadOnly && options.assumeReadOnly,
    arguments: mapValues(typed.arguments, (name, value) => concealer.argument(name, value)),
    otherHeaders: mapValues(typed.otherHeaders, (name, value) => concealer.header(name, value, 'OTHER_')),
    otherEnv: mapValues(typed.otherEnv, (name, value) => concealer.variable(name, value, 'OTHER_')),
    baseline: hasBaseline && options.baseline && baselineIn(file, options.baseline, concealer),
    knownFailures: knownFailures && fromFile(file, knownFailures),
    reports: Object.fromEntries(reports.map(([format, target]) => [format, fromFile(file, target)])),
  };
}

function baselineIn(file: SettingsFile, baseline: BaselineOptions, concealer: Concealer): BaselineOptions {
  if ('file' in baseline) return { file: fromFile(file, baseline.file) };
  if (!('url' in baseline)) return baseline;
  return {
    ...baseline,
    headers: mapValues(baseline.headers, (name, value) => concealer.header(name, value, 'BASELINE_')),
  };
}

/** With slashes, so that the file works on every system. */
const fromFile = ({ path }: SettingsFile, target: string): string =>
  relative(dirname(resolve(path)), resolve(target)).replaceAll(sep, '/') || '.';

const mapValues = <T>(
  pairs: Record<string, T> | undefined,
  change: (name: string, value: T) => T,
): Record<string, T> | undefined =>
  pairs && Object.fromEntries(Object.entries(pairs).map(([name, value]) => [name, change(name, value)]));
