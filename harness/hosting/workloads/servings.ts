import type { Arbitrary } from 'fast-check';
import { range } from '../../common/collections.js';
import type { History } from '../../history/history.js';
import type { Script } from '../../history/scene.js';
import type { Check } from '../../runner/check.js';
import type { Settings } from '../../settings/settings.js';
import { MODERN } from '../../wire/revisions.js';
import { generate } from '../../workloads/generate.js';
import {
  BREAKS,
  cursors,
  EMPTY_CURSOR,
  ENDLESS,
  GOES_STALE,
  LONG,
  LOOP,
  MOST_PAGES,
  ONE_PAGE,
  pageSizes,
  UNEVEN,
  UNUSUAL_CURSORS,
  withCursors,
  withSizes,
} from './scripts.js';

/** Scripts to play to a client or a gateway. */
export interface Serving {
  name: string;
  stage: 'serve';
  scripts(host: Host): Script[];
}

export const servingsOf = (checks: readonly Check[]): Serving[] =>
  [...new Set(checks.flatMap(({ needs }) => needs))].filter((need): need is Serving => need.stage === 'serve');

/** A start of the program in which it asked for no list, so that the script had no part in it. */
export interface Miss {
  /** The end of its output, or what kept us from reaching it. */
  detail?: string;
}

/** Starts the program under test against our server. */
export interface Host {
  readonly settings: Settings;
  /** One for each list that the program has asked for. */
  readonly histories: History[];
  /** How many scenes may run side by side. */
  readonly width: number;
  /** The requests that it sends show which parts of a row it got through. What a gateway relays does not. */
  readonly takesRows?: boolean;
  /** Adds a scene to the history of each list that the program asks for. `isPatient` waits long for it to go on. */
  play(script: Script, isPatient: boolean): Promise<Miss | undefined>;
}

/** Each scene costs a process, so this is far fewer than for a server. */
const GENERATED_PAGES = 15;

const serving = (name: string, scripts: Serving['scripts']): Serving => ({ name, stage: 'serve', scripts });

/** Generated values, as many to a script as it can hold. */
function generatedIn<T>(arbitrary: Arbitrary<T>, { settings }: Host): T[][] {
  const values = generate(arbitrary, { settings }, settings.runs ?? GENERATED_PAGES);
  return range(Math.ceil(values.length / (MOST_PAGES - 1))).map((n) =>
    values.slice(n * (MOST_PAGES - 1), (n + 1) * (MOST_PAGES - 1)),
  );
}

export const servePlain = serving('plain', () => []);
export const serveOnePage = serving('one page', () => [ONE_PAGE]);
/** The generated ones begin with an empty page, which the fixed one cannot: it must show a page that is shorter than the first. */
export const serveShapes = serving('shapes', (host) => [
  UNEVEN,
  ...generatedIn(pageSizes(), host).map((sizes) => withSizes([0, ...sizes])),
]);
export const serveCursors = serving('cursors', (host) => [
  UNUSUAL_CURSORS,
  ...generatedIn(cursors(), host).map(withCursors),
]);
export const serveEmptyCursor = serving('empty cursor', () => [EMPTY_CURSOR]);
export const serveLong = serving('long', () => [LONG]);
export const serveEndless = serving('endless', () => [LOOP, ENDLESS]);
export const serveStale = serving('stale', ({ histories }) =>
  histories[0]?.terms.revision === MODERN ? [GOES_STALE] : [],
);
export const serveError = serving('error', () => [BREAKS]);
