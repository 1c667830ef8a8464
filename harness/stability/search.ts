import { generate, overlap, shrink } from '../generate.js';
import type { History } from '../history/history.js';
import { isFinished, issuesCursors, sameSet, sameWalk, type Walk } from '../history/walk.js';
import { perList, type Subject } from '../runner/subject.js';
import { NARROWEST } from '../wire/protocol/gate.js';
import { play, type Violation } from './play.js';
import {
  anyScenario,
  decisive,
  exampleScenarios,
  isReplay,
  keeping,
  oneAtATime,
  type Scenario,
  scenarios,
} from './scenario.js';

export interface Stability {
  /** How many scenarios were decided. None if the list gave no model, or kept leaving it. */
  cases: number;
  replay?: Violation;
  concurrent?: Violation;
}

const MODELS_TRIED = 3;
/** Up to this length, each attempt gets fresh cursors from a whole walk. */
const SHORT_WALK = 50;
const RACE_TRIES = 15;
const REFUSALS_NEEDED = 3;

/** Plays generated scenarios against the walk, taking a new model if the list turns out to have changed. */
export const stabilityOf = perList(async (list): Promise<Stability> => {
  for (let attempt = 0; attempt < MODELS_TRIED; attempt++) {
    const model = await list.history();
    const usable = model.state === 'steady' || model.state === 'reordered';
    if (!usable || !isFinished(model.walk) || !issuesCursors(model.walk)) break;
    const stability = await new Search(list, model).run();
    if (stability) return stability;
    await list.surveyAgain();
  }
  return { cases: 0 };
});

class ListChanged extends Error {}

class Search {
  #reference: Walk;
  readonly #pages: number;

  constructor(
    private readonly list: Subject,
    private readonly model: History,
  ) {
    this.#reference = model.walk;
    this.#pages = model.walk.pages.length;
  }

  /** Undefined if the list changed under the search. */
  async run(): Promise<Stability | undefined> {
    const { list } = this;
    const examples = exampleScenarios(this.#pages, list.tool ? NARROWEST : 6);
    const all = [...examples, ...generate(scenarios(this.#pages), list.settings)];
    const cases = decisive(all);
    const suspect = await overlap(cases, list.hasRoom, async (scenario) => (await this.#play(scenario)) !== undefined);
    if (!suspect) return { cases: all.length };

    try {
      const replays = (scenario: Scenario): Scenario => oneAtATime(keeping(scenario, isReplay));
      const replay = await this.#find(cases, replays);
      // Where a lone replay already goes wrong, replays prove nothing about concurrency.
      const concurrent = await this.#find(cases, (scenario) => keeping(scenario, (move) => !replay || !isReplay(move)));
      if (replay ?? concurrent) this.#requireUnchanged(await this.#walk(list.settings.maxPages));
      return { cases: all.length, replay, concurrent };
    } catch (error) {
      if (error instanceof ListChanged) return undefined;
      throw error;
    }
  }

  async #find(cases: Scenario[], restrict: (scenario: Scenario) => Scenario): Promise<Violation | undefined> {
    for (const value of cases.map(restrict)) {
      await this.list.alone();
      const fault = (await this.#play(value)) && (await this.#reproduce(value));
      if (!fault) continue;
      const smallest = await shrink(anyScenario(this.#pages), { value, fault }, async (smaller) => {
        const again = await this.#reproduce(restrict(smaller), NARROWEST);
        return again?.kind === fault.kind ? again : undefined;
      });
      return smallest.fault;
    }
    return undefined;
  }

  /** A race needs several tries to show again. An error must come every time, or it may be the server's bad luck. */
  async #reproduce(scenario: Scenario, raceTries = RACE_TRIES): Promise<Violation | undefined> {
    const tries = scenario.some((step) => step.length > 1) ? raceTries : REFUSALS_NEEDED;
    for (let n = 0, inARow = 0; n < tries; n++) {
      await this.#refreshCursors(scenario);
      const violation = await this.#play(scenario);
      inARow = violation ? inARow + 1 : 0;
      if (violation && (violation.kind !== 'refused' || inARow === REFUSALS_NEEDED)) return violation;
    }
    return undefined;
  }

  /** A server may let old cursors expire, or keep only the latest few hundred. */
  async #refreshCursors(scenario: Scenario): Promise<void> {
    await this.list.alone();
    const deepest = Math.max(0, ...scenario.flat().map((move) => (isReplay(move) ? move.replay : 0)));
    if (deepest === 0) return;
    this.#reference = await this.#walk(this.#pages <= SHORT_WALK ? this.list.settings.maxPages : deepest);
    this.#requireUnchanged(this.#reference);
  }

  #requireUnchanged(walk: Walk): void {
    const { state, walk: original } = this.model;
    const partial = walk.ending.kind === 'sample';
    const same =
      state === 'reordered'
        ? partial || sameSet(walk, original)
        : sameWalk(walk, original) || (partial && walk.items.firstDifference(original.items) === -1);
    if (!same) throw new ListChanged();
  }

  async #walk(maxPages: number): Promise<Walk> {
    await this.list.alone();
    return this.list.walk({ like: this.model.walk, maxPages, sampled: true });
  }

  #play(scenario: Scenario): Promise<Violation | undefined> {
    return play(this.list, this.model, this.#reference, scenario);
  }
}
