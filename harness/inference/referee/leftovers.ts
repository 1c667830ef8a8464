import { ServerError } from '../../common/errors.js';
import { stringifyJson } from '../../common/json.js';
import { isForUserAlone } from '../../gate/user-only.js';
import { type Argument, isTime, mayBe, mayBeNumber } from '../../schema/arguments.js';
import { dotted, nameAt, normalise } from '../../schema/names.js';
import { emptyResult, notUnderstood, type Setting, undecided } from '../doubt.js';
import { isFree, isFreeNumber } from '../guessers/free-arguments.js';
import { isToldToPage, namedPositions, STYLES } from '../guessers/position.js';
import { contentOf, isKey, isStrong, type PositionSlot } from '../model.js';
import { allFields, excerptOf, fieldAt, type Sample, weightOf } from '../result.js';
import { TOKEN } from '../text/lines.js';
import { mentionsIn } from '../text/mentions.js';
import { positionNames } from '../text/prose.js';
import { POSITION_NAMES } from '../vocabularies.js';
import { type FirstReading, wayOnOf } from './first-reading.js';
import { ECHO_WEIGHT } from './sampler.js';
import type { Trial } from './trial.js';

// Nothing may be left over. Each of these throws the doubt that remains.

function isPartial({ model, samples, shown, all }: FirstReading): boolean {
  const { hasMore, total = 0 } = wayOnOf(model, samples.partial);
  return shown.length < all.length || hasMore === true || total > shown.length;
}

/** One of the lines that were taken for items has a token, so it may be the way on, and a total may fit by chance. */
function hasLoneToken({ model, samples, isWhole }: FirstReading): boolean {
  if (isWhole || !model.layout.takesAnyLine) return false;
  const { items } = contentOf(model, samples.partial);
  return items.filter((item) => TOKEN.test(stringifyJson(item))).length === 1;
}

/** A cursor under a name that we do not know must not be reported as missing. One that is refused is ruled out. */
export function requireNoOtherSource(reading: FirstReading, position: PositionSlot, trials: Trial[]): void {
  const { tool, model, samples } = reading;
  if (tool.paging.next !== undefined || !(isPartial(reading) || hasLoneToken(reading))) return;
  const open = trials.filter(
    ({ value: { path, source }, effect }) =>
      dotted(path) === dotted(position.path) && source && (isKey(source) ? effect === 'shifted' : effect !== 'refused'),
  );
  // The lines of a text that were taken for items may hold a cursor too.
  const hasToken = !model.layout.paths && !tool.paging.read && TOKEN.test(samples.partial.text);
  if (open.length === 0 && !hasToken) return;
  const places = open.flatMap(({ value: { source } }) => (source?.path ? [dotted(source.path)] : []));
  const settings = (places.length > 0 ? places : [model.layout.paths ? 'PATH' : 'REGEX']).map(
    (place): Setting => ['next', place],
  );
  throw undecided(tool.name, 'its result goes on, but has no cursor that we could find', settings, samples.partial);
}

/** `next_url` and the like may be the position, but are not ours to try. */
export const isOnwardAddress = (argument: Argument): boolean =>
  isForUserAlone(argument) && /next|page|continu|resume/.test(argument.name) && !argument.isRequired;

/** A field such as `nextRecordsUrl`, which a partial page has and the whole list lacks. */
const pointsOnward = ({ samples: { partial, large }, isWhole }: FirstReading): boolean =>
  isWhole &&
  allFields(partial).some(
    (field) =>
      /^next/.test(nameAt(field)) &&
      typeof field.value === 'string' &&
      field.value !== '' &&
      !fieldAt(large, field.path),
  );

/** A tool is said to have no position only when none of its arguments may be one. For `unfed`, no result had a value. */
export function requireNoOtherPosition(
  reading: FirstReading,
  trials: Trial[],
  untried: Argument[],
  unfed: Argument[] = [],
): void {
  const { tool, model, samples, all, isWhole } = reading;
  if (STYLES.some((style) => tool.paging[style] === '')) return;
  const { hasMore, total } = wayOnOf(model, samples.large);
  const { next } = wayOnOf(model, samples.partial);
  const mayGoOn = !isWhole || hasMore === true || (total ?? 0) > all.length;
  const text = model.layout.paths ? contentOf(model, samples.partial).frame : samples.partial.text;
  const told = mentionsIn(text, positionNames(tool, {}))
    .filter(({ isLabelled }) => isLabelled)
    .map(({ name }) => normalise(name));
  const isToldOnce = ({ name }: Argument): boolean =>
    told.filter((each) => each === name).length === 1 && all.length > 1;
  const isNamedOnward = ({ description = '' }: Argument): boolean =>
    /\bnext/i.test(description) && pointsOnward(reading);
  const isUnclear = (trial: Trial): boolean => {
    const { effect, basis, value } = trial;
    if (isStrong(trial) || effect === 'shifted' || (value.isRequired && basis !== 'shape')) return true;
    const isSureName = POSITION_NAMES[value.style].sure.includes(value.name);
    if (basis === 'likely' && value.style !== 'cursor' && (effect === 'unrelated' || (isSureName && mayGoOn)))
      return true;
    // A likely position that gives no second page may be broken, and no filter.
    const givesNothing = value.style === 'cursor' ? effect === 'refused' && trial.isOffered : effect === 'empty';
    if (basis === 'likely' && givesNothing && isPartial(reading)) return true;
    const movedOddly = effect === 'unrelated' && (value.style !== 'cursor' || !isKey(value.source));
    return (movedOddly && mayGoOn) || (basis === 'likely' && effect === 'same' && value.style === 'cursor' && mayGoOn);
  };
  // Where the items show no time, a sentence alone does not make a filter of what may be the position.
  const isSaidToBeTime = (argument: Argument): boolean =>
    isTime(argument) &&
    (hasMore === true || namedPositions({ ...tool, arguments: [{ ...argument, description: '' }] }).length > 0) &&
    !isTime({ ...argument, description: '' }) &&
    !/\d{4}-\d\d|\d\d:\d\d|\b1\d{9}/.test(stringifyJson(contentOf(model, samples.partial).items));
  const unclear = [
    ...trials.filter(isUnclear).map(({ value }) => value),
    ...untried.filter((argument) => mayGoOn || isFreeNumber(tool, argument, [])),
    ...tool.arguments.filter(
      (argument) => isFree(tool, argument, [model.size]) && (isToldOnce(argument) || isNamedOnward(argument)),
    ),
    ...(hasLoneToken(reading)
      ? tool.arguments.filter((each) => isFree(tool, each, [model.size]) && mayBe(each, 'string'))
      : []),
    ...(pointsOnward(reading) || next !== undefined || isPartial(reading)
      ? tool.arguments.filter(isOnwardAddress)
      : []),
    ...(isPartial(reading)
      ? [...unfed, ...tool.arguments.filter((argument) => isToldToPage(tool, argument) || isSaidToBeTime(argument))]
      : []),
  ];
  const showsPaging = model.size !== undefined || hasMore !== undefined || total !== undefined;
  if (reading.doubt && (model.layout.paths || unclear.length === 0)) throw reading.doubt;
  if (showsPaging && unclear.length === 0) return;

  if (all.length === 0) throw emptyResult(tool.name, samples.usual);
  const [suspect] = unclear;
  if (!suspect)
    throw undecided(
      tool.name,
      'none of its arguments moves the page, and nothing in its result says that it pages',
      [],
    );
  const path = dotted(suspect.path);
  const styles = mayBeNumber(suspect) ? (['offset', 'page'] as const) : [];
  const settings = [...styles, ...(mayBe(suspect, 'string', 'object', 'array') ? ['cursor' as const] : [])].map(
    (style): Setting => [style, path],
  );
  const off = 'style' in suspect ? (suspect as PositionSlot).style : 'offset';
  const doubt = `its argument ${path} may be a position, but was not seen to work as one (an empty value says that there is none)`;
  throw undecided(tool.name, doubt, [...settings, [off, '']]);
}

/** The items that were found must be all that the size counts. */
export async function requireAllItems({ tool, sampler, model, samples, all, isWhole }: FirstReading): Promise<void> {
  const { partial, small, large } = samples;
  if (!model.size || model.layout.unit === 'character' || tool.paging.items || tool.paging.item || tool.paging.read)
    return;
  const many = contentOf(model, large).items;
  const endsInGroup = (sample: Sample): boolean => {
    const few = contentOf(model, sample).items;
    const lengthAt = (items: unknown[]): number => stringifyJson(items[few.length - 1] ?? '').length;
    return few.length < (sample.size ?? 0) && lengthAt(many) > 1.3 * lengthAt(few) && holdsList(many[few.length - 1]);
  };
  const isUnsure = isWhole && all.length + 1 < (large.size ?? 0) && all.length > 0;
  const enough = isUnsure ? await sampler.page(undefined, all.length + 1) : undefined;
  // A faulty tool may give fewer items at that size, and those account for some of the difference.
  const lacking = enough ? Math.max(0, all.length - contentOf(model, enough).items.length) : 0;
  const allowance = 2 * (ECHO_WEIGHT + (lacking * weightOf(large)) / all.length);
  // Where a smaller size gives more items, a fault has moved the page, and other items weigh otherwise.
  const hasNoMore = enough && contentOf(model, enough).items.length <= all.length;
  const growsElsewhere = hasNoMore && weightOf(large) - weightOf(enough) > allowance;
  if ((model.layout.paths && [partial, small].some(endsInGroup)) || growsElsewhere)
    throw notUnderstood(tool.name, 'it grows with the size in another part than the items that were found', large);
}

const holdsList = (item: unknown): boolean => /\[.*,|\\n/.test(stringifyJson(item));

/** A setting that names nothing in the result is the user's slip, and not the tool's. */
export function requireGivenPlaces(reading: FirstReading): void {
  const { tool, model, samples } = reading;
  for (const slot of ['next', 'hasMore', 'total'] as const) {
    const path = tool.paging[slot] ? model.signs[slot]?.path : undefined;
    const isAbsent = path && [samples.partial, samples.large].every((sample) => fieldAt(sample, path) === undefined);
    if (isAbsent && (slot === 'total' || isPartial(reading)))
      throw new ServerError(`The result of ${tool.name} has nothing at "${dotted(path)}".`, excerptOf(samples.partial));
  }
}

/** A position in two parts, such as a key and a version, is more than one argument can carry. */
export function requireOneMarker({ tool, model: { position }, samples: { partial } }: FirstReading): void {
  const offered = allFields(partial).map(nameAt);
  const markers = tool.arguments.filter(({ name }) => name.endsWith('marker') && offered.includes(`next${name}`));
  if (position && markers.length > 1 && !tool.paging.cursor)
    throw undecided(
      tool.name,
      `its position has the parts ${markers.map(({ path }) => dotted(path)).join(' and ')}`,
      [],
    );
}
