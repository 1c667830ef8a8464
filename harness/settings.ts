import { setMaxListeners } from 'node:events';
import type { SuiteOptions } from './options.js';

/** The options, with the defaults that hold for a whole run. Those that depend on the list are its `Effort`. */
export interface Settings extends SuiteOptions {
  seed: number;
  timeout: number;
  startTimeout: number;
  signal: AbortSignal;
}

export function withDefaults(options: SuiteOptions): Settings {
  // A signal of our own, since every waiting request listens to it and Node would print a warning.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(1e6, signal);
  return {
    ...options,
    seed: options.seed ?? Math.floor(Math.random() * 1_000_000),
    timeout: options.timeout ?? 10_000,
    startTimeout: options.startTimeout ?? 60_000,
    signal,
  };
}
