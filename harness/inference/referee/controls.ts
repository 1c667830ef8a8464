import { isObject, valueAt } from '../../common/json.js';
import { isSearchText } from '../../gate/argument-kinds.js';
import { OUR_WORDS } from '../../gate/value-rules.js';
import type { Argument } from '../../schema/arguments.js';
import { nameAt } from '../../schema/names.js';
import { emptyResult, notUnderstood } from '../doubt.js';
import { guessIdentity, qualifiersOf } from '../guessers/identity.js';
import { contentOf, type Identity } from '../model.js';
import { idsIn } from '../read/identify.js';
import type { Sample } from '../result.js';
import type { FirstReading } from './first-reading.js';
import { pagesFrom } from './pages-from.js';

// What fits the first pages may do so by chance. These try it on others, so that our mistake is not charged to the tool.

const PAGES_AHEAD = 5;

/** A `uri` or a `hash` may be that of a thing which several items come from, as passages do from a document. */
export async function confirmedIdentity(reading: FirstReading): Promise<Identity> {
  const { tool, model, samples, isWhole } = reading;
  const { identity, layout } = model;
  const isSure = /^(id|uuid|guid|uid|key)$/.test(nameAt({ path: identity.path ?? ['id'] }));
  const mayRecur = !isSure || qualifiersOf(contentOf(model, samples.large).items).length > 0;
  if (isWhole || !identity.path || !mayRecur || tool.paging.id) return identity;
  const items = (await pagesFrom(reading, samples.large, PAGES_AHEAD)).flatMap((page) => page.items);
  return guessIdentity(tool, layout, items, contentOf(model, samples.small).items, false);
}

/** An item of a text is the same on every page. If one page has only some of its lines, the cut is wrong. */
export async function requireWholeItems({ tool, sampler, model, samples, all }: FirstReading): Promise<void> {
  const { small, large } = samples;
  const { position, size } = model;
  const { linesOfItems } = model.layout;
  if (!linesOfItems) return;
  const shifted = !size && position?.style === 'offset' ? await sampler.page(position.origin + 1) : undefined;
  const others = size ? [small, await sampler.page(undefined, sampler.range.smallest)] : [shifted];
  const long = linesOfItems(large);
  const hasPiece = (sample: Sample): boolean => {
    const ids = idsIn(model, sample);
    return linesOfItems(sample).some((lines, n) => !all.includes(ids[n] ?? '') && isPieceOf(lines, long[n] ?? []));
  };
  const cutShort = others.find((sample) => sample && hasPiece(sample));
  if (cutShort) throw notUnderstood(tool.name, 'nothing shows where one item of its text ends', cutShort);
}

const isPieceOf = (part: string[], whole: string[]): boolean =>
  part.length < whole.length && part.every((line) => whole.includes(line));

/** A text that no size and no position changes may be advice to a search that found nothing, as it is for nonsense. */
export async function requireMatches(reading: FirstReading): Promise<void> {
  const { tool, sampler, model, samples, shown, all } = reading;
  const isOurs = ({ path }: Argument): boolean =>
    typeof valueAt(tool.args, ...path) === 'string' &&
    tool.usersArgs.every((args) => valueAt(args, ...path) === undefined);
  const search = tool.arguments.filter(isOurs).find(isSearchText);
  if (
    !search ||
    shown.length < all.length ||
    (model.layout.paths && isObject(contentOf(model, samples.large).items[0]))
  )
    return;
  const [, second] = await pagesFrom(reading, samples.partial, 2);
  if (second?.ids.some((id) => !shown.includes(id))) return;
  const nothing = await sampler.withArguments([[search.path, OUR_WORDS.nonsense]]).page();
  if (nothing && idsIn(model, nothing).filter((id) => all.includes(id)).length > all.length / 2)
    throw emptyResult(tool.name, nothing);
}
