import fc from 'fast-check';
import { jsonForm } from '../../harness/inference/forms/json.js';
import { patternForm } from '../../harness/inference/forms/pattern.js';
import { seededRandom } from './random.js';

// The ways in which inference could misread a tool. The field of the total is left alone, since no checker can tell.

const FIELDS = ['state', 'shelf', 'title', 'created', 'id', 'absent'];
const ARRAYS = ['facets', 'warnings', 'shelves', 'includes.shelves', 'open', 'closed', 'absent'];
const PLACES = ['previous', 'count', 'took', 'total', 'generated_at', 'absent'];
const PATTERNS = [String.raw`\d+`, '[a-z]{5}', '^.+$', '(?:open|closed)'];

const isJson = ({ layout }) => layout.paths !== undefined;
const isNumbered = ({ position }) => position !== undefined && position.style !== 'cursor';
const inPosition = ({ position }, change) => position && { position: { ...position, ...change } };
const inSigns = ({ signs }, change) => ({ signs: { ...signs, ...change } });

function withItems({ layout }, change) {
  const split = (result) => {
    const content = layout.split(result);
    const items = change(content.items, content);
    return { ...content, items, lengths: content.lengths?.map((n) => n + items.length - content.items.length) };
  };
  return { layout: { ...layout, split } };
}

/** Each gives the parts of the model that it changes, or nothing if the model has no such part. */
const MISREADINGS = {
  'id field': (model, pick) => isJson(model) && { identity: { path: [pick(FIELDS)], omitted: [] } },
  'id pattern': (model, pick) =>
    !isJson(model) && !model.layout.unit && { identity: { pattern: pick(PATTERNS), omitted: [] } },
  'telling fields left out': (model) => isJson(model) && { identity: { omitted: ['id', 'title', 'created', '@key'] } },
  'items path': (model, pick) => isJson(model) && { layout: jsonForm({ paths: [pick(ARRAYS).split('.')] }) },
  'one more items path': (model, pick) =>
    isJson(model) && { layout: jsonForm({ paths: [...model.layout.paths, pick(ARRAYS).split('.')] }) },
  'item pattern': (model, pick) => !isJson(model) && { layout: patternForm(pick(PATTERNS)), identity: { omitted: [] } },
  'first item as a heading': (model) => withItems(model, (items) => items.slice(1)),
  'last item as a footer': (model) => withItems(model, (items) => items.slice(0, -1)),
  'frame as items': (model) =>
    !isJson(model) &&
    !model.layout.unit &&
    withItems(model, (items, { frame }) => [...items, ...frame.split('\n').filter(Boolean)]),
  'order of a page': ({ isReversed }) => ({ isReversed: !isReversed }),
  origin: (model) => isNumbered(model) && inPosition(model, { origin: 1 - model.position.origin }),
  style: (model, pick) =>
    inPosition(model, { style: pick(['cursor', 'offset', 'page'].filter((style) => style !== model.position?.style)) }),
  'inclusive key': (model) => inPosition(model, { isInclusive: !model.position?.isInclusive }),
  'lone cursor': (model, pick) => inPosition(model, { goesWithout: { [pick(['query', 'size'])]: true } }),
  'no position': ({ position }) => position && { position: undefined },
  'position argument': (model, pick, others) => others.length > 0 && inPosition(model, pick(others)),
  'no size': ({ size }) => size && { size: undefined },
  'size argument': ({ size }, pick, others) => size && others.length > 0 && { size: pick(others) },
  'size and position swapped': (model) =>
    model.size && isNumbered(model) && { ...inPosition(model, model.size), size: model.position },
  'end of a range': ({ size }, pick) =>
    size && { size: { ...size, endShift: pick([undefined, -1, 0, 1].filter((shift) => shift !== size.endShift)) } },
  'next field': (model, pick) => isJson(model) && inSigns(model, { next: { path: [pick(PLACES)] }, statesNext: true }),
  'next from an item': (model, pick) => isJson(model) && inSigns(model, { next: { itemPath: [pick(FIELDS)] } }),
  'next from a sentence': (model, pick) =>
    !isJson(model) &&
    inSigns(model, { next: { pattern: pick([String.raw`(\d+)`, String.raw`Previous page: \w+=(\S+)`]) } }),
  'next dropped': (model) => model.signs.next && inSigns(model, { next: undefined }),
  'next taken as stated': (model) => inSigns(model, { statesNext: !model.signs.statesNext }),
  'flag dropped': (model) => model.signs.hasMore && inSigns(model, { hasMore: undefined }),
  'flag swapped': (model) => {
    const { hasMore } = model.signs;
    return hasMore && inSigns(model, { hasMore: { ...hasMore, isInverted: !hasMore.isInverted } });
  },
};

/** In the order in which they are tried. The first that applies is made. */
export const misreadings = fc.noBias(
  fc.shuffledSubarray(Object.keys(MISREADINGS), { minLength: Object.keys(MISREADINGS).length }),
);

/** The decision with one part of its model wrong, and what was changed. */
export function misread(decision, tool, kinds, seed) {
  const { model } = decision;
  const random = seededRandom(seed);
  const pick = (values) => values[random(values.length)];
  const used = [model.size, model.position].map((slot) => slot?.path.join());
  const others = tool.arguments.filter(({ path, hasProperties }) => !hasProperties && !used.includes(path.join()));
  const changes = kinds.map((kind) => ({ kind, change: MISREADINGS[kind](model, pick, others) }));
  const { kind, change } = changes.find((each) => each.change);
  const unsized = 'size' in change && !change.size && { sizes: undefined, walkSize: undefined };
  return { kind, decision: { ...decision, ...unsized, model: { ...model, ...change } } };
}
