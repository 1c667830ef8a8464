const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

const READING = setOf(`
  list ls get read search find fetch query lookup describe show view browse retrieve inspect peek preview count grep
  glob cat tail head diff compare`);

/** These can only take a call away. A name with no verb of reading is not called for that alone, whatever it holds. */
const ACTING = setOf(`
  abort accept ack acknowledge activate add append apply approve assign attach ban buy cancel clean cleanup clear close
  confirm connect consume create decline delete deny destroy detach disable discard dismiss drain drop edit empty enable
  enqueue erase evict exec execute expire expunge flush forget halt insert install invalidate invoke kick kill launch
  logout mark modify move mute nuke overwrite pause pay pop prune publish purge put reboot recycle redeem refresh reject
  remove rename replace reset restart restore resume retire revert revoke rm rollback rotate save scrub sell send set
  shred shutdown start stop submit subscribe suspend sync take terminate toggle trash trigger trim truncate update upload
  upsert vacuum wipe write`);

/** Verbs of writing that also name things, as in `get_commit` and `list_merge_requests`. */
const ACTING_OR_THING = setOf(`
  archive block book build charge claim clone commit copy deploy drag fork grant import invite lock merge patch pin post
  push refund release reply run schedule share sign transfer`);

const JOINING = setOf('and or then plus n');

const wordsAsWritten = (name: string): string[] =>
  name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

const isIn = (verbs: Set<string>, word: string): boolean =>
  verbs.has(word) || verbs.has(word.replace(/^(un|re|de|dis)(?=...)/, ''));

const writes = (word: string): boolean => isIn(ACTING, word) || isIn(ACTING_OR_THING, word);

/** As `get_and_delete` does. A plural after "and" is a thing. */
export const joinsAction = (name: string): boolean =>
  wordsAsWritten(name).some(
    (word, n, words) => JOINING.has(words[n - 1] ?? '') && !READING.has(word) && !/[^s]s$/.test(word),
  );

/** Its first verb is one of reading, and it joins no second action. */
export function nameReads(name: string): boolean {
  const words = wordsAsWritten(name);
  const first = words.find((word) => READING.has(word) || writes(word));
  return first !== undefined && READING.has(first) && !joinsAction(name) && !isIn(ACTING, words.at(-1) ?? '');
}

/** It has a verb of writing, or joins a second action, and does not read. */
export const nameWrites = (name: string): boolean =>
  !nameReads(name) && wordsAsWritten(name).some((word) => writes(word) || JOINING.has(word));

/** It has a verb that does something, and names no thing. */
export const nameActs = (name: string): boolean => wordsAsWritten(name).some((word) => isIn(ACTING, word));

/** "Deletes the oldest rows." A description may forbid a call, and never allows one. */
export function opensWithAction(description: string): boolean {
  const [first = ''] = wordsAsWritten(description.slice(0, 40));
  return [first, first.replace(/s$/, ''), first.replace(/es$/, '')].some((word) => ACTING.has(word));
}
