import { isObject } from '../../common/json.js';
import { quote } from '../../common/text.js';
import { fieldsOf } from '../../schema/document.js';
import { dotted, undotted } from '../../schema/names.js';
import type { Tool } from '../../schema/tool.js';
import { type Doubt, emptyResult, type FoundLayout, notUnderstood } from '../doubt.js';
import { guessElements } from '../forms/elements.js';
import { functionForm } from '../forms/function.js';
import { hasPlaceAt, jsonForm } from '../forms/json.js';
import { guessLines } from '../forms/lines.js';
import { guessInlineRecords, patternForm } from '../forms/pattern.js';
import { splitText, textForm } from '../forms/text.js';
import { hasEmptyObjectOfItems } from '../guessers/json-items.js';
import type { Layout } from '../model.js';
import type { Sample, Samples } from '../result.js';
import { hasWords, linesOf } from '../text/lines.js';
import { guessText } from '../text/text-layout.js';
import { chunkLayout } from './chunks.js';
import { jsonLayout } from './json-layout.js';
import type { Sampler } from './sampler.js';
import { textSamplesOf, withClosingLines } from './text-samples.js';

const BARE_TAG = /<\/?[a-z][\w:-]*(\s\w+="0")*\/?>/gi;
/** One item seldom takes more. */
const LINES_AN_ITEM = 10;
const LONGEST_NOTICE = 400;
const SAYS_EMPTY = /\b(no|none|nothing|zero|0|empty|not found)\b/i;

/** What the user has said, or else the first layout that fits the samples: JSON, chunks of one text, XML, or other text. */
export async function findLayout(sampler: Sampler, samples: Samples): Promise<FoundLayout> {
  const { tool } = sampler;
  const given = givenLayout(tool, samples);
  const inJson = given ? { layout: given } : await jsonLayout(sampler, samples);
  if (inJson) return inJson;
  const layout = guessLines(samples) ?? (await chunkLayout(sampler, samples)) ?? guessInlineRecords(samples);
  if (layout) return { layout };
  const { usual, large } = samples;
  // A faulty tool may have items only at its smaller sizes, and those then show the layout.
  const fullest = [large, usual, samples.small].find((sample) => !isEmpty(sample));
  if (!fullest) throw emptyResult(tool.name, usual);
  const found = await textLayout(sampler, { ...samples, large: fullest });
  if (found) return found;
  throw notUnderstood(tool.name, 'it holds no JSON array of items, and no list as text', usual);
}

function givenLayout({ name, paging: { read, item, items } }: Tool, { usual, large }: Samples): Layout | undefined {
  if (read) return functionForm(read);
  if (item) {
    const layout = patternForm(item);
    if (layout.split(large).items.length > 0) return layout;
    throw notUnderstood(name, `nothing in it matches ${quote(item)}`, large);
  }
  if (!items) return undefined;
  const paths = items.split(',').map((path) => undotted(path.trim(), fieldsOf(large.data)));
  const isLoneItem = items === '.' && isObject(usual.data) && usual.text !== '' && usual.prose.trim() === '';
  const absent = paths.find((path) => !hasPlaceAt(large.data, path));
  if (absent && !isLoneItem) throw notUnderstood(name, `it has no array at "${dotted(absent)}"`, usual);
  const isOver = (sample: Sample): boolean =>
    jsonForm({ paths }).split(sample).items.length > (sample.size ?? Infinity);
  return jsonForm({ paths, isEachSized: paths.length > 1 && [usual, large].some(isOver) });
}

/** A line or two that say so, or JSON with nothing in it but noughts. */
function isEmpty(large: Sample): boolean {
  if (hasEmptyObjectOfItems(large)) return true;
  if (large.data !== undefined && large.prose.trim() === '')
    return fieldsOf(large.data).every(({ value }) => !value || value === true || SAYS_EMPTY.test(String(value)));
  const lines = linesOf(large).filter((line) => hasWords(line.replace(BARE_TAG, '')));
  const hasOtherContent = large.text === '' && /"(image|audio|blob)"/.test(JSON.stringify(large.whole) ?? '');
  return lines.length === 0
    ? !hasOtherContent
    : lines.length <= 2 &&
        large.text.length <= LONGEST_NOTICE &&
        lines.some((line) => SAYS_EMPTY.test(line) && !/^\s*([-*]|\d+\.)\s/.test(line));
}

async function textLayout(sampler: Sampler, samples: Samples): Promise<FoundLayout | undefined> {
  const { partial, large } = samples;
  if (large.text.trim() === '' || (large.data !== undefined && large.prose.trim() === '')) return undefined;
  const elements = guessElements([partial, large]);
  // Elements of one line each are also lines, and stored baselines have them as such.
  const isLineEach =
    elements &&
    linesOf(large).filter((line) => elements.split({ ...large, text: line }).items.length === 1).length ===
      elements.split(large).items.length;
  if (elements && !isLineEach) return { layout: elements };

  const guess = guessText(sampler.tool, sampler.inputs, await textSamplesOf(sampler, samples));
  if (elements && (!guess || splitText(guess.shape, large).items.length !== elements.split(large).items.length))
    return { layout: elements };
  if (!guess) return undefined;
  const mayClose = guess.shape.cut.kind === 'shapeless' && guess.isCounted && sampler.inputs.size;
  return {
    layout: textForm(mayClose ? await withClosingLines(sampler, large, guess.shape) : guess.shape),
    doubt: guess.isTentative ? doubtAboutText(sampler, samples) : undefined,
  };
}

function doubtAboutText({ tool }: Sampler, { partial, usual, large }: Samples): Doubt {
  const isLoneItem = partial.size === 1 && partial.text === large.text && linesOf(large).length <= LINES_AN_ITEM;
  return isLoneItem
    ? emptyResult(tool.name, usual, 'has one item at most')
    : notUnderstood(tool.name, 'nothing shows where one item of its text ends', usual);
}
