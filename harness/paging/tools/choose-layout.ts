import { messageOf, ServerError } from '../../errors.js';
import type { ToolPaging } from '../../options.js';
import { quote } from '../../text.js';
import type { ToolCaller } from './caller.js';
import { atGivenPath, jsonLayout } from './json-layout.js';
import type { Content, Layout } from './layout.js';
import { notUnderstood } from './layout.js';
import { patternOf } from './patterns.js';
import type { Probe, Samples } from './probe.js';
import type { ToolResult } from './result.js';
import { excerptOf } from './result.js';
import { chunkLayout } from './text/chunks.js';
import { textLayout } from './text/text-layout.js';

/** What the user has said, or else the first layout that fits the samples: JSON, chunks of one text, or items as text. */
export async function layoutOf(probe: Probe, samples: Samples): Promise<Layout> {
  const { caller } = probe;
  const { read, item, items } = caller.paging;
  if (read) return byFunction(caller.name, read);
  if (item) return byPattern(caller, patternOf(item), samples);
  if (items) return atGivenPath(caller, items, samples);
  const layout =
    jsonLayout(caller, samples) ?? (await chunkLayout(probe, samples)) ?? (await textLayout(probe, samples));
  if (layout) return layout;
  throw notUnderstood(caller, 'it holds no JSON array of items, and no list as text', samples.usual);
}

function byPattern(caller: ToolCaller, pattern: RegExp, { large }: Samples): Layout {
  const split = ({ text }: ToolResult): Content => ({
    items: [...text.matchAll(pattern)].map(([whole, part]) => (part ?? whole).trim()).filter(Boolean),
    frame: text.replace(pattern, ''),
  });
  if (split(large).items.length === 0)
    throw notUnderstood(caller, `nothing in it matches ${quote(pattern.source)}`, large);
  return { unit: 'item', description: `item=${caller.paging.item}`, split };
}

function byFunction(tool: string, read: NonNullable<ToolPaging['read']>): Layout {
  function split(result: ToolResult): Content {
    try {
      const { items, next, hasMore, total } = read(result.whole);
      if (!Array.isArray(items)) throw new Error('it gave no array as "items"');
      return { items, frame: '', next: next ?? undefined, hasMore, total };
    } catch (error) {
      throw new ServerError(
        `The function that reads the results of ${tool} failed: ${messageOf(error)}.`,
        excerptOf(result),
      );
    }
  }
  return { unit: 'item', description: 'read by a function', split };
}
