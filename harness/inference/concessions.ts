import { normalise } from '../schema/names.js';

// What a tool's own words allow that would otherwise be a fault. A caller who reads them is not misled.

const LONGEST_READ = 20_000;
const IS_HINT =
  /\b(hint|suggestion|guideline|approximate|advisory|soft limit|not (a )?(strict|hard)|may (return|contain|hold) more)/i;
const IS_IN_CURSOR =
  /\b(ignored\b.*|(remembered|kept|fixed) (by|in) the )(cursor|token)|\bonly (applies )?(to|on|for) the first (call|page|request)/i;
const MAY_REPEAT =
  /\b(can|may|might) (\w+ ){1,2}(more than once|multiple times|twice)|\bduplicates are possible|\bmay (contain|include|return) duplicates/i;
const EXTRA = /\b(pinned|sticky|stickied|sponsored|promoted|parent|context)\b/i;
const IS_ADDED = /\bnot count|\b(every|each) (page|response)\b|\balways (\w+ )?(first|included|returned)/i;

const IS_ON_TOP = /\b(appended|prepended|mixed in|not counted|on top of the limit|(brought|carried) forward)\b/i;

const sentencesOf = (text = ''): string[] => text.slice(0, LONGEST_READ).split(/\.\s|\n/);

/** The sentences about an argument: its own description, and those of the tool's that name it. */
function wordsOn({ name, description, toolDescription }: Described): string[] {
  const naming = sentencesOf(toolDescription).filter((each) =>
    each
      .split(/[^\w$]+/)
      .map(normalise)
      .includes(name),
  );
  return [...sentencesOf(description), ...naming];
}

interface Described {
  name: string;
  description?: string;
  toolDescription?: string;
}

/** "count is only a hint". `isLater` is for a page that a cursor leads to, which may keep the size of the first. */
export const mayExceed = (size: Described, isLater: boolean): boolean =>
  wordsOn(size).some((words) => IS_HINT.test(words) || (isLater && IS_IN_CURSOR.test(words)));

/** "The same item can appear more than once", as in a feed of changes. */
export const mayRepeatItems = (description?: string): boolean =>
  sentencesOf(description).some((words) => MAY_REPEAT.test(words));

/** "Every page opens with the parent message". */
export const addsExtras = (description: string): boolean =>
  sentencesOf(description).some((words) => IS_ON_TOP.test(words) || (EXTRA.test(words) && IS_ADDED.test(words)));
