import * as z from 'zod/mini';
import type { Report } from '../harness/report.js';

const text = z.string();
const amount = z.int().check(z.minimum(0));
const maybe = z.optional;

const difference = z.object({
  counts: z.object({ missing: amount, extra: amount, changed: amount }),
  missing: z.array(z.object({ id: text, where: text })),
  extra: z.array(z.object({ id: text, page: amount })),
  changed: z.array(z.object({ id: text, page: amount, field: text, expected: text, actual: text })),
});

const check = z.object({
  id: text,
  status: z.enum(['pass', 'warn', 'fail', 'skip', 'inconclusive']),
  message: text,
  expected: maybe(text),
  actual: maybe(text),
  steps: maybe(z.array(text)),
  exchanges: maybe(z.array(z.object({ request: text, response: text, ms: z.number(), httpStatus: maybe(amount) }))),
  difference: maybe(difference),
  reproduce: maybe(text),
  known: maybe(z.boolean()),
});

const block = z.object({
  firstPage: amount,
  lastPage: amount,
  items: amount,
  repeats: amount,
  repeatsAt: maybe(z.array(amount)),
  repeatsPage: maybe(amount),
  lostBefore: amount,
  lostInside: amount,
  lostAfter: amount,
});

const list = z.object({
  method: text,
  tool: maybe(text),
  convention: maybe(text),
  cursorFormat: maybe(text),
  pages: amount,
  items: amount,
  requests: amount,
  walk: maybe(
    z.object({
      ending: z.enum(['end', 'loop', 'stall', 'broken', 'cut']),
      blocks: z.array(block),
      loopsTo: maybe(amount),
      latency: z.array(z.object({ page: amount, ms: z.number() })),
    }),
  ),
  clients: maybe(z.array(z.object({ client: text, outcome: text, complete: z.boolean(), reason: maybe(text) }))),
  checks: z.array(check),
});

const run = z.object({
  server: text,
  serverInfo: maybe(z.object({ name: text, version: text })),
  transport: z.enum(['stdio', 'http', 'sse']),
  protocolVersion: text,
  notes: z.array(text),
  pagedTools: z.array(z.object({ name: text, command: text })),
  lists: z.array(list),
});

const rule = z.object({
  requirement: text,
  basis: z.object({ level: z.enum(['MUST', 'SHOULD', 'schema', 'own']), text, url: text }),
  impact: text,
  advice: text,
});

/** Reads a stored report, and is the source of docs/report.schema.json. */
export const reportSchema: z.ZodMiniType<Report> = z.object({
  schemaVersion: z.literal(1),
  verdict: z.enum(['pass', 'fail', 'inconclusive']),
  version: text,
  seed: z.int(),
  startedAt: text,
  durationMs: z.number(),
  strict: z.boolean(),
  interrupted: z.boolean(),
  errors: z.array(z.object({ server: maybe(text), message: text, detail: maybe(text) })),
  staleKnownFailures: z.array(text),
  runs: z.array(run),
  rules: z.record(text, rule),
});
