import type { JsonObject } from '../../common/json.js';
import type { Layout } from '../model.js';
import type { Sample } from '../result.js';

const NAME = String.raw`[A-Za-z_][\w:-]{0,60}`;
const LEAF = new RegExp(String.raw`<(${NAME})(?:\s[^<>]*)?>([^<]*)</\1>`, 'g');
const ATTRIBUTE = new RegExp(String.raw`\s(${NAME})=(?:"([^"]*)"|'([^']*)')`, 'g');
const OPENING = new RegExp(String.raw`<${NAME}\s[^<>]*>`, 'g');
const MOST_TAGS = 30;

const patternFor = (tag: string): RegExp =>
  new RegExp(String.raw`<${tag}(?:\s[^<>]*)?(?:/>|>(?:(?!<${tag}[\s/>])[\s\S])*?</${tag}>)`, 'g');

/** The XML elements of one name, as objects. What is left has its leaves and attributes as `name: value`, which is how a footer reads. */
const elementsForm = (tag: string): Layout => ({
  remark: `XML, in <${tag}> elements`,
  split: ({ text }) => ({
    items: (text.match(patternFor(tag)) ?? []).map(fieldsIn),
    frame: text.replace(patternFor(tag), '').replace(OPENING, withAttributesBefore).replace(LEAF, '\n$1: $2\n'),
  }),
});

const withAttributesBefore = (tag: string): string =>
  [...tag.matchAll(ATTRIBUTE)].map(([, name, double, single]) => `\n${name}: ${double ?? single}\n`).join('') +
  tag.replace(ATTRIBUTE, '');

function fieldsIn(element: string): JsonObject {
  const attributes = [...element.slice(0, element.indexOf('>')).matchAll(ATTRIBUTE)];
  const fields = [...attributes, ...element.matchAll(LEAF)].map(([, name, double, single]) => [name, double ?? single]);
  return { ...Object.fromEntries(fields.reverse()), text: element.replace(/\s+/g, ' ') };
}

/** The outermost element that comes as often as was asked for or, with no size to count by, that repeats. */
export function guessElements(samples: Sample[]): Layout | undefined {
  const longest = samples.at(-1)?.text ?? '';
  const tags = new Set(
    [...longest.slice(0, 20_000).matchAll(new RegExp(`<(${NAME})`, 'g'))].map(([, tag = '']) => tag),
  );
  const repeating = [...tags].slice(0, MOST_TAGS).filter((tag) => {
    const elements = longest.match(patternFor(tag)) ?? [];
    // Tags within items of another form are only a small part of the text.
    return elements.length > 1 && elements.join('').length > longest.length / 3;
  });
  const isCounted = (tag: string): boolean =>
    samples.some(({ text, size }) => text.match(patternFor(tag))?.length === size);
  const tag = repeating.find(isCounted) ?? repeating[0];
  return tag === undefined ? undefined : elementsForm(tag);
}
