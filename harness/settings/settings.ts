import { CallBudget } from './call-budget.js';
import { Interruption } from './interruption.js';
import type { SuiteOptions } from './options.js';
import { namesIn } from './options.js';

/** The options, with the defaults that hold for a whole run. Those that depend on the list are its `Effort`. */
export interface Settings extends SuiteOptions {
  seed: number;
  timeout: number;
  startTimeout: number;
  signal: AbortSignal;
  interruption: Interruption;
  toolCalls: CallBudget;
  /** The names in these options that no server of the run has been seen to have. With several servers, the verdict on them is deferred. */
  unmatched: Record<'skipTools' | 'arguments', Set<string>> & { isDeferred?: boolean };
}

export function withDefaults(options: SuiteOptions): Settings {
  const interruption = new Interruption(options.signal);
  return {
    ...options,
    assumeReadOnly: namesIn(options.assumeReadOnly),
    skipTools: namesIn(options.skipTools),
    unmatched: {
      skipTools: new Set(namesIn(options.skipTools)),
      arguments: new Set(Object.keys(options.arguments ?? {})),
    },
    seed: options.seed ?? Math.floor(Math.random() * 1_000_000),
    timeout: options.timeout ?? 10_000,
    startTimeout: options.startTimeout ?? 60_000,
    signal: interruption.signal,
    interruption,
    toolCalls: new CallBudget(options),
  };
}
