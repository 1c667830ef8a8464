import { type Arbitrary, array, constant, integer, nat, oneof, record } from 'fast-check';
import { range, spread } from '../../common/collections.js';
import type { Effort } from '../../paging/effort.js';

/**
 * `open` starts a walk at a page: past the first, by replaying that page's cursor. `advance` fetches the
 * next page of an open walk, and `repeat` sends that walk's latest cursor again.
 */
export type Move = { open: number } | { advance: number } | { repeat: number };

/** Steps run in order. The moves of one step are sent at once. */
export type Scenario = Move[][];

/** Generated scenarios are short, since they also overlap each other. Longer ones must be able to shrink too. */
const LONGEST = { generated: 3, any: 24 };
/** One generated step in this many is a burst. */
const STEPS_A_BURST = 12;

export function scenarios(pages: number, widest: number, maxLength = LONGEST.generated): Arbitrary<Scenario> {
  const move = oneof(
    record({ open: oneof(constant(1), integer({ min: 1, max: pages })) }),
    record({ advance: nat(2) }),
    record({ repeat: nat(2) }),
  );
  const single = { arbitrary: array(move, { minLength: 1, maxLength: 1 }), weight: STEPS_A_BURST - 1 };
  return array(oneof(single, array(move, { minLength: 1, maxLength: widest, size: 'max' })), {
    minLength: 1,
    maxLength,
  });
}

export const anyScenario = (pages: number, widest: number): Arbitrary<Scenario> =>
  scenarios(pages, widest, LONGEST.any);

const FIRST_PAGE: Move = { open: 1 };
const [A, B]: [Move, Move] = [{ advance: 0 }, { advance: 1 }];

/** Two walks that take turns, the second one page behind. */
export const STAGGERED: Scenario = [[FIRST_PAGE], [A], [FIRST_PAGE], [A], [B]];

/** So many requests at once, for different pages as far as the list has them. */
export const burstOf = (width: number, pages: number): Scenario => [
  range(width).map((n) => ({ open: 1 + (n % pages) })),
];

/** These go first, so that the verdict does not hang on the seed. */
export function exampleScenarios(pages: number, { depth, replays, burst }: Effort): Scenario[] {
  const rounds = range(Math.min(pages, depth) - 1);
  return [
    [[{ open: 2 }], [{ repeat: 0 }]],
    spread(range(pages - 1), replays)
      .toReversed()
      .map((n) => [{ open: n + 2 }]),
    [[FIRST_PAGE], [FIRST_PAGE], ...rounds.flatMap(() => [[A], [B]])],
    STAGGERED,
    [[FIRST_PAGE], [A, FIRST_PAGE], ...rounds.map(() => [A, B])],
    burstOf(Math.min(burst, EXAMPLE_BURST), pages),
  ];
}

/** More than the small pools and rings that servers share between requests. */
const EXAMPLE_BURST = 8;

export const replays = (move: Move): boolean => 'repeat' in move || ('open' in move && move.open > 1);

export function keeping(scenario: Scenario, keep: (move: Move) => boolean): Scenario {
  return scenario.map((step) => step.filter(keep)).filter((step) => step.length > 0);
}

export const oneAtATime = (scenario: Scenario): Scenario => scenario.flat().map((move) => [move]);

/** The scenarios that decide all the others. One that sends the beginning of another is played as part of it. */
export function decisive(all: Scenario[]): Scenario[] {
  const covered = new Set<string>();
  const kept = new Set(
    all
      .toSorted((a, b) => b.length - a.length)
      .filter((scenario) => {
        const steps = spelled(scenario);
        if (covered.has(steps.join(';'))) return false;
        for (let length = 1; length <= steps.length; length++) covered.add(steps.slice(0, length).join(';'));
        return true;
      }),
  );
  return all.filter((scenario) => kept.has(scenario));
}

/** Each step in words that are the same for two steps that send the same. */
function spelled(scenario: Scenario): string[] {
  let walks = 0;
  return scenario.map((step) => {
    const open = walks;
    const words = step.map((move) => {
      if ('open' in move || open === 0) return `open ${++walks && 'open' in move ? move.open : 1}`;
      return 'advance' in move ? `advance ${move.advance % open}` : `repeat ${move.repeat % open}`;
    });
    return words.join();
  });
}
