import type { Gap } from '../history/picture.js';
import type { CheckResult, Rule } from '../report.js';
import type { Subject } from './subject.js';

/** Stages run in this order, each on all lists. The later ones disturb the server more. */
export type Stage = 'read' | 'reconnect' | 'forge' | 'probe';

export interface Check extends Rule {
  id: string;
  /** When it fails, warns or is inconclusive, for `explain` and the docs. */
  verdicts: string;
  /** Defaults to `read`. */
  stage?: Stage;
  /** The check is left out for the other kind. */
  only?: 'methods' | 'tools';
  /** The check is skipped in the legacy era. */
  era?: 'modern';
  run(list: Subject): Promise<Outcome>;
}

export interface Outcome extends Omit<CheckResult, 'id' | 'reproduce' | 'known'> {
  /** If one of these checks has a finding on the same list, this has the same cause and is not reported. */
  explainedBy?: string[];
  gaps?: Gap[];
  /** To see it again, the other lists must be walked too. */
  needsOtherLists?: boolean;
}

type Evidence = Omit<Outcome, 'status' | 'message'>;

export const defineCheck = (check: Check): Check => check;

export const pass = (message: string): Outcome => ({ status: 'pass', message });
export const skip = (message: string): Outcome => ({ status: 'skip', message });
export const warn = (message: string, evidence?: Evidence): Outcome => ({ status: 'warn', message, ...evidence });
export const fail = (message: string, evidence?: Evidence): Outcome => ({ status: 'fail', message, ...evidence });
export const inconclusive = (message: string, evidence?: Evidence): Outcome => ({
  status: 'inconclusive',
  message,
  ...evidence,
});

/** Thrown by a helper to end a check that lacks what it needs. */
export class CannotJudge extends Error {
  constructor(readonly outcome: Outcome) {
    super(outcome.message);
  }
}
