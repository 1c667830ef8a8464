import { type Arbitrary, array, integer, nat, oneof, record, uniqueArray } from 'fast-check';
import { spread } from '../history/walk.js';

/** Fetch the next page of one of three walks, opening it if need be; or send a page's cursor again. */
export type Move = { walk: number } | { replay: number };

/** Steps run in order. The moves of one step are sent at once. */
export type Scenario = Move[][];

const LONGEST = { generated: 3, example: 12 };

export function scenarios(pages: number, maxLength = LONGEST.generated): Arbitrary<Scenario> {
  const move = oneof(record({ walk: nat(2) }), record({ replay: integer({ min: 2, max: pages }) }));
  const step = uniqueArray(move, { minLength: 1, maxLength: 3, selector: (each) => JSON.stringify(each) });
  // Scenarios also overlap each other, so most steps can be single moves.
  const single = { arbitrary: array(move, { minLength: 1, maxLength: 1 }), weight: 3 };
  return array(oneof(single, step), { minLength: 1, maxLength });
}

/** Wide enough to hold the examples, so that they shrink too. */
export const anyScenario = (pages: number): Arbitrary<Scenario> => scenarios(pages, LONGEST.example);

/** These go first, so that the verdict does not hang on the seed. */
export function exampleScenarios(pages: number, depth: number): Scenario[] {
  const [a, b] = [{ walk: 0 }, { walk: 1 }];
  const rounds = Math.min(pages, depth);
  const replays = spread(
    Array.from({ length: pages - 1 }, (_, n) => ({ replay: n + 2 })),
    depth,
  );
  return [
    [[{ replay: 2 }], [{ replay: 2 }]],
    replays.toReversed().map((move) => [move]),
    Array.from({ length: rounds }, () => [[a], [b]]).flat(),
    [[a], [a], [b], [a], [b]],
    [[a], ...Array.from({ length: rounds - 1 }, () => [a, b])],
    [[{ replay: pages }, a, ...(pages > 2 ? [{ replay: 2 }] : [])]],
  ];
}

export const isReplay = (move: Move): move is { replay: number } => 'replay' in move;

export function keeping(scenario: Scenario, keep: (move: Move) => boolean): Scenario {
  return scenario.map((step) => step.filter(keep)).filter((step) => step.length > 0);
}

export const oneAtATime = (scenario: Scenario): Scenario => scenario.flat().map((move) => [move]);

/**
 * The scenarios that decide all the others. One that is the beginning of another, or the same but for
 * the names of its walks, is played as part of that other.
 */
export function decisive(all: Scenario[]): Scenario[] {
  const covered = new Set<string>();
  const longestFirst = all.toSorted((a, b) => b.length - a.length);
  const kept = new Set(
    longestFirst.filter((scenario) => {
      const walks = [...new Set(scenario.flat().flatMap((move) => (isReplay(move) ? [] : [move.walk])))];
      const steps = scenario.map((step) =>
        step.map((move) => (isReplay(move) ? move.replay : `w${walks.indexOf(move.walk)}`)).join(),
      );
      if (covered.has(steps.join(';'))) return false;
      for (let length = 1; length <= steps.length; length++) covered.add(steps.slice(0, length).join(';'));
      return true;
    }),
  );
  return all.filter((scenario) => kept.has(scenario));
}
