import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { UsageError } from '../harness/common/errors.js';
import { valueAt } from '../harness/common/json.js';
import { didYouMean } from '../harness/common/text.js';
import { OPTION_ROWS, type Option, WHOLE } from '../harness/settings/option-table.js';
import type { CheckOptions, ClientOptions, GatewayOptions, ToolPaging } from '../harness/settings/options.js';
import { GATEWAY_OPTIONS, HOSTING_OPTIONS } from '../harness/settings/options.js';

const maybe = z.optional;
const text = z.string().check(z.minLength(1));
const texts = z.array(text);
const pairs = z.record(z.string(), z.string());
const whole = ({ min = WHOLE.min, max = WHOLE.max }: Partial<Option> = {}) =>
  z.int().check(z.minimum(min), z.maximum(max));
const callback = <T>() => z.custom<T>((value) => typeof value === 'function', 'expected a function');

const oauth = z.strictObject({
  flow: z.enum(['client-credentials', 'browser']),
  clientId: maybe(text),
  clientSecret: maybe(text),
  scope: maybe(text),
  redirectPort: maybe(whole()),
  openBrowser: maybe(callback<(url: string) => void>()),
});

const paging = z.strictObject({
  cursor: maybe(z.string()),
  offset: maybe(z.string()),
  page: maybe(z.string()),
  firstPage: maybe(z.literal([0, 1])),
  size: maybe(z.string()),
  items: maybe(z.string()),
  id: maybe(z.string()),
  next: maybe(z.string()),
  hasMore: maybe(z.string()),
  total: maybe(z.string()),
  item: maybe(z.string()),
  nextTool: maybe(text),
  read: maybe(callback<ToolPaging['read']>()),
});

const call = z.strictObject({ name: text, args: maybe(z.record(z.string(), z.unknown())) });
const change = z.union([call, callback()], 'expected { "name": …, "args": … }, or in a program a function');

const tool = z.extend(call, { paging: maybe(paging) });

const toolPlan = z.strictObject({ args: call.shape.args, paging: maybe(paging), pages: maybe(z.boolean()) });

const baselineFields = z.strictObject({
  file: maybe(text),
  url: maybe(text),
  headers: maybe(pairs),
  command: maybe(text),
  env: maybe(pairs),
});
const hasOneSource = ({ headers, ...sources }: z.infer<typeof baselineFields>): boolean =>
  Object.values(sources).filter(Boolean).length === 1 && (!headers || Boolean(sources.url));

const KINDS: Record<Option['kind'], (option: Option) => z.ZodMiniType> = {
  switch: () => z.boolean(),
  whole,
  positive: () => z.number().check(z.positive()),
  text: () => text,
  words: () => texts,
  texts: () => texts,
  calls: () => z.array(call),
  headers: () => pairs,
  variables: () => pairs,
  values: () => z.record(z.string(), z.unknown()),
  insert: () => change,
  delete: () => change,
};

const options = z.strictObject({
  ...Object.fromEntries(OPTION_ROWS.map(([key, option]) => [key, maybe(KINDS[option.kind](option))])),
  command: maybe(text),
  args: maybe(z.array(z.string())),
  url: maybe(text),
  headers: maybe(pairs),
  start: maybe(text),
  env: maybe(pairs),
  cwd: maybe(text),
  oauth: maybe(oauth),
  connect: maybe(callback<CheckOptions['connect']>()),
  baseline: maybe(baselineFields.check(z.refine(hasOneSource, 'expected exactly one of file, url, command and env'))),
  tools: maybe(z.array(tool)),
  plan: maybe(z.record(z.string(), toolPlan)),
  signal: maybe(z.instanceof(AbortSignal)),
  onProgress: maybe(callback<CheckOptions['onProgress']>()),
});

const KEYS = [options, oauth, paging, tool, toolPlan, baselineFields].flatMap(({ shape }) => Object.keys(shape));

/** Checks options from a program or a settings file. `source` names them in messages. */
export function parseOptions(value: unknown, source: string, otherKeys: string[] = []): CheckOptions {
  const parsed = parseWith(options, value, source, [...KEYS, ...otherKeys]);
  const given = parsed.baseline && Object.entries(parsed.baseline).filter(([, field]) => field !== undefined);
  return { ...parsed, baseline: given && (Object.fromEntries(given) as CheckOptions['baseline']) };
}

const only = (keys: readonly string[]): Record<string, z.ZodMiniType> =>
  Object.fromEntries(
    Object.entries(options.shape).filter(([key]) => ['command', 'args', 'env', 'cwd', 'signal', ...keys].includes(key)),
  );

export function parseClientOptions(value: unknown, source: string): ClientOptions {
  const shape = { ...only(HOSTING_OPTIONS), client: maybe(callback()) };
  return parseWith(z.strictObject(shape), value, source, Object.keys(shape)) as ClientOptions;
}

export function parseGatewayOptions(value: unknown, source: string): GatewayOptions {
  const shape = { ...only([...GATEWAY_OPTIONS, 'url', 'headers']), command: text };
  return parseWith(z.strictObject(shape), value, source, Object.keys(shape)) as GatewayOptions;
}

export function parseWith<T>(schema: z.ZodMiniType<T>, value: unknown, source: string, knownKeys: string[] = []): T {
  const result = schema.safeParse(value, { error: en().localeError });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A mistyped key also makes the right one go missing, and is the better thing to report.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? (issues[0] as (typeof issues)[number]);
  const path = issue.path.map(String);
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    const others = knownKeys.filter((known) => known !== key);
    throw new UsageError(`${source}: unknown key "${[...path, key].join('.')}".${didYouMean(key, others)}`);
  }
  const cause =
    path.length > 0 && valueAt(value, ...path) === undefined
      ? 'is missing'
      : `is wrong: ${issue.message.replace(/^Invalid (input|option): /, '')}`;
  throw new UsageError(`${source}: ${path.length > 0 ? `"${path.join('.')}"` : 'the content'} ${cause}.`);
}
