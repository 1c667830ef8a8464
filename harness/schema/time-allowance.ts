import { createContext, Script } from 'node:vm';
import { valueAt } from '../common/json.js';
import { LIMITS } from '../common/limits.js';

export const OUT_OF_TIME = Symbol('out of time');

/** Far more than sound work needs, so that only slow work uses the allowance up. */
const EARNED_MS = { perRun: 20, perCharacter: 0.001 };

let sandbox: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * The time for one kind of synchronous work. A regular expression that backtracks lets no timer and no signal through,
 * and only `vm` can end it. The runs share the time, so that many which each end just in time cannot add up to a hang.
 */
export class TimeAllowance {
  #leftMs: number = LIMITS.validationMs;

  /** Once a run is out of time, no other is begun. */
  run<T>(work: () => T, characters: number): T | typeof OUT_OF_TIME {
    if (this.#leftMs <= 0) return OUT_OF_TIME;
    sandbox ??= { script: new Script('work()'), context: createContext() };
    const { script, context } = sandbox;
    const allowedMs = this.#leftMs + EARNED_MS.perRun + characters * EARNED_MS.perCharacter;
    const began = performance.now();
    context.work = work;
    try {
      const result: T = script.runInContext(context, { timeout: Math.ceil(allowedMs) });
      this.#leftMs = Math.min(LIMITS.validationMs, allowedMs - (performance.now() - began));
      return result;
    } catch (error) {
      if (valueAt(error, 'code') !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      this.#leftMs = 0;
      return OUT_OF_TIME;
    } finally {
      context.work = undefined;
    }
  }
}
