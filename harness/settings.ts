import { setMaxListeners } from 'node:events';
import type { SuiteOptions } from './options.js';

export interface Settings extends SuiteOptions {
  seed: number;
  runs: number;
  timeout: number;
  startTimeout: number;
  maxPages: number;
  maxStall: number;
  signal: AbortSignal;
  /** The page budget is a default one for tools: reaching it ends a sample, and is no cause for doubt. */
  sampled: boolean;
}

const LIST_DEFAULTS = { runs: 100, maxPages: 100_000, maxStall: 200 };
// Tools front large, paid APIs.
const TOOL_DEFAULTS = { runs: 10, maxPages: 50, maxStall: 20 };

export function withDefaults(options: SuiteOptions): Settings {
  // A signal of our own, since every waiting request listens to it and Node would print a warning.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(1e6, signal);
  const forTools = Boolean(options.tools?.length);
  const defaults = forTools ? TOOL_DEFAULTS : LIST_DEFAULTS;
  return {
    ...options,
    seed: options.seed ?? Math.floor(Math.random() * 1_000_000),
    runs: options.runs ?? defaults.runs,
    timeout: options.timeout ?? 10_000,
    startTimeout: options.startTimeout ?? 60_000,
    maxPages: options.maxPages ?? defaults.maxPages,
    maxStall: options.maxStall ?? defaults.maxStall,
    concurrency: options.concurrency ?? (forTools ? 4 : undefined),
    signal,
    sampled: forTools && options.maxPages === undefined,
  };
}
