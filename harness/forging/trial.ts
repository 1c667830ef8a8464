import { array, constantFrom, integer } from 'fast-check';
import { shrink } from '../generate.js';
import type { CursorFormat } from '../paging/cursors/format.js';
import { isGarbage } from '../paging/cursors/garbage.js';
import type { Failure, PageAnswer } from '../paging/paged-list.js';
import type { Subject } from '../runner/subject.js';
import { count, quote } from '../text.js';
import type { Forgery } from './forgeries.js';

/** A forged cursor and its answer. Of a page, only enough is kept to say where it starts. */
export interface Trial {
  forgery: Forgery;
  answer: Served | Failure;
}

interface Served extends Pick<PageAnswer, 'kind' | 'exchange'> {
  first: string | undefined;
  count: number;
  hasNext: boolean;
}

const LONGEST_SHRUNK_BY_CHARACTER = 64;

export async function attempt(list: Subject, forgery: Forgery): Promise<Trial> {
  const answer = await list.fetch(forgery.cursor);
  if (answer.kind !== 'page') return { forgery, answer };
  const { ids, next, exchange } = answer;
  return { forgery, answer: { kind: 'page', first: ids[0], count: ids.length, hasNext: next !== undefined, exchange } };
}

export function describeAnswer(answer: Trial['answer']): string {
  if (answer.kind !== 'page') return `the server ${answer.message}`;
  const page = answer.count === 0 ? 'an empty page' : `${count(answer.count, 'item')} from ${quote(answer.first)}`;
  return answer.hasNext ? `${page} and a cursor` : page;
}

/** The first of the trials to show a fault again when sent alone, with its cursor made as short as it can be. */
export async function confirm(
  list: Subject,
  { trials, format }: { trials: Trial[]; format?: CursorFormat },
  isFault: (trial: Trial) => boolean,
): Promise<Trial | undefined> {
  const show = async (forgery: Forgery): Promise<Trial | undefined> => {
    await list.alone();
    const trial = await attempt(list, forgery);
    return isFault(trial) ? trial : undefined;
  };
  for (const { forgery } of trials.filter(isFault).slice(0, 5)) {
    const trial = await show(forgery);
    if (!trial) continue;
    // Each call of a tool may cost money, and a shorter witness is not worth that.
    if (list.tool) return trial;
    return shrinkGarbage(forgery, trial, format, async (smaller) => {
      const again = await show(smaller);
      return again && answerClass(again) === answerClass(trial) ? again : undefined;
    });
  }
  return undefined;
}

/** Equal for two answers that show the same behaviour. */
export const answerClass = ({ answer }: Trial): string =>
  answer.kind === 'page' ? `page ${answer.first}` : `${answer.kind} ${answer.code}`;

/** Shrinks the length first, since trying characters one by one would never get through 64 KiB. */
export async function shrinkGarbage<Fault>(
  { kind, cursor }: Forgery,
  fault: Fault,
  format: CursorFormat | undefined,
  show: (smaller: Forgery) => Promise<Fault | undefined>,
): Promise<Fault> {
  if (kind !== 'garbage' || typeof cursor !== 'string') return fault;
  const showIfGarbage = async (characters: string[]): Promise<Fault | undefined> =>
    isGarbage(characters.join(''), format) ? show({ kind, cursor: characters.join('') }) : undefined;

  const whole = [...cursor];
  const lengths = integer({ min: 1, max: whole.length });
  const prefix = await shrink(lengths, { value: whole.length, fault }, (length) =>
    showIfGarbage(whole.slice(0, length)),
  );
  if (prefix.value > LONGEST_SHRUNK_BY_CHARACTER) return prefix.fault;
  const value = whole.slice(0, prefix.value);
  const strings = array(constantFrom(...value), { minLength: 1, maxLength: value.length });
  return (await shrink(strings, { value, fault: prefix.fault }, showIfGarbage)).fault;
}
