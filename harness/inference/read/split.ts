import { messageOf, ServerError } from '../../common/errors.js';
import { isObject, valueAt } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';
import type { ChunkLayout, Layout, PagingModel } from '../model.js';
import { patternOf } from '../patterns.js';
import { excerptOf, type ToolResult } from '../result.js';
import { splitElements } from '../text/elements.js';
import { splitText } from '../text/split-text.js';
import { lengthsOf, unwrap } from '../text/wrapping.js';
import { arraysOf, isWithinItems } from './json-items.js';
import { linesAt } from './lines.js';
import { isLinkHeader } from './links.js';

/** What a result says about the rest of the list. */
export interface Stated {
  next?: unknown;
  hasMore?: boolean;
  total?: number;
}

/** A result, taken apart. */
export interface Content extends Stated {
  items: unknown[];
  /** The sentences around the items: a heading, a count, the way on. */
  frame: string;
  /** Its length by each way of counting, where there are several. The likeliest comes first. */
  lengths?: number[];
}

/** The items come in the order of the walk. */
export function contentOf(model: Pick<PagingModel, 'layout' | 'isReversed'>, result: ToolResult): Content {
  const content = split(model.layout, result);
  return model.isReversed ? { ...content, items: content.items.toReversed() } : content;
}

export function split(layout: Layout, result: ToolResult): Content {
  switch (layout.form) {
    case 'json': {
      const lone = layout.isLoneBare && valueAt(result.data, ...(layout.paths[0] ?? []));
      const arrays = isObject(lone) ? [[lone]] : arraysOf(layout.paths, result.data);
      const items = arrays.flat();
      const lengths = layout.isEachSized ? [Math.max(...arrays.map(({ length }) => length)), items.length] : undefined;
      return { items, frame: sentencesIn(layout, result), lengths };
    }
    case 'elements':
      return splitElements(layout.tag, result.text);
    case 'text':
      return splitText(layout, result);
    case 'chunks':
      return splitChunk(layout, result);
    case 'lines':
      return {
        items: linesAt(layout, result.data),
        frame: sentencesIn(layout, result, textOfChunk(layout.field, result)),
      };
    case 'pattern': {
      const pattern = patternOf(layout.pattern);
      const items = [...result.text.matchAll(pattern)].map(([whole, part]) => (part ?? whole).trim()).filter(Boolean);
      return { items, frame: result.text.replace(pattern, '') };
    }
    case 'function':
      return byFunction(layout, result);
  }
}

export const textOfChunk = (field: string[] | undefined, { data, text }: ToolResult): string =>
  field ? String(valueAt(data, ...field) ?? '') : text;

function splitChunk(layout: ChunkLayout, result: ToolResult): Content {
  const { field, wrapping } = layout;
  const text = textOfChunk(field, result);
  if (!wrapping) return { items: Buffer.from(text, 'base64').toString('hex').match(/../g) ?? [], frame: '' };
  const { chunk, frame } = unwrap(wrapping, text);
  return {
    items: chunk.split(''),
    frame: field ? sentencesIn(layout, result, chunk) : frame,
    lengths: lengthsOf(chunk),
  };
}

const isSentence = (value: unknown): value is string =>
  typeof value === 'string' && value.includes(' ') && !isLinkHeader(value);

/** The prose beside the JSON, and within it. */
function sentencesIn(layout: Layout, { prose, data }: ToolResult, less?: string): string {
  const sentences = fieldsOf(data).flatMap(({ path, value }) =>
    isSentence(value) && value !== less && !isWithinItems(layout, path) ? [value] : [],
  );
  return [prose, ...sentences].join('\n');
}

function byFunction({ read }: Extract<Layout, { form: 'function' }>, result: ToolResult): Content {
  try {
    const { items, next, hasMore, total } = read(result.whole);
    if (!Array.isArray(items)) throw new Error('it gave no array as "items"');
    return { items, frame: '', next: next ?? undefined, hasMore, total };
  } catch (error) {
    throw new ServerError(`The function that reads a tool's results failed: ${messageOf(error)}.`, excerptOf(result));
  }
}
