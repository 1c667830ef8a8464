import type { ToolPaging } from '../../options.js';
import type { Sizes } from '../paged-list.js';
import type { ToolCaller } from './caller.js';
import type { Inputs } from './inputs.js';
import { styleOf } from './inputs.js';
import type { Look } from './look.js';
import { dotted } from './names.js';
import type { SortOrder } from './orders.js';
import { ordersOf } from './orders.js';
import { isPattern } from './patterns.js';
import { settleCursor } from './settle-cursor.js';
import { settleInputs } from './settle-inputs.js';
import { sizeToWalkAt } from './sizes.js';
import { originByTrial } from './trials.js';

/** How one tool pages. */
export interface Convention extends Pick<Look, 'layout' | 'identity' | 'signposts'> {
  inputs: Inputs;
  /** The offset or page number of the first page. */
  origin: number;
  sizes?: Sizes;
  /** The size to send in an ordinary walk. Undefined leaves it to the tool. */
  walkSize?: number;
  hasTwins: boolean;
  orders: SortOrder[];
}

/** Each character of a chunk is an item of the history, so chunks are kept short. */
const LONGEST_CHUNK = 2000;

/** Works the convention out from the schemas and a few first results. */
export async function inferConvention(caller: ToolCaller): Promise<Convention> {
  const look = await settleInputs(caller);
  await settleCursor(look);
  const { probe, layout, identity, signposts } = look;
  const origin = probe.origin ?? (await originByTrial(look));
  caller.forgetAnswers();
  return {
    inputs: probe.inputs,
    layout,
    identity,
    signposts,
    origin,
    ...sizesOf(look),
    hasTwins: hasTwins(look),
    orders: ordersOf(look),
  };
}

function sizesOf({ probe, samples, layout, signposts, idsIn, wayOf }: Look): Pick<Convention, 'sizes' | 'walkSize'> {
  const { smallest, asked, byDefault } = probe.range;
  const largest = probe.inputs.size && samples.large.size;
  if (largest === undefined) return { walkSize: asked };

  const [usualCount, largestCount] = [idsIn(samples.usual).length, idsIn(samples.large).length];
  const { total, next } = wayOf(samples.usual);
  const onLargest = wayOf(samples.large);
  const endsAtLargest = !(onLargest.hasMore ?? (!signposts.stateNext || onLargest.next !== undefined));
  const usual = Math.min(largest, Math.max(smallest, asked ?? byDefault ?? usualCount));
  const isText = layout.unit === 'character';
  // Languages count characters differently, so only the size that we sent tells where the next chunk starts.
  const needsSize = isText && !signposts.stateNext;
  const chosen =
    isText && usualCount > LONGEST_CHUNK
      ? LONGEST_CHUNK
      : sizeToWalkAt({ usualCount, largestCount, largest, total, goesOn: next !== undefined, endsAtLargest }, smallest);
  const walkSize = asked ?? chosen ?? (needsSize ? usual : undefined);
  const optional = !probe.inputs.size?.required && !needsSize;
  return { sizes: { smallest, largest, usual, optional, isWalkedAtDefault: walkSize === asked }, walkSize };
}

function hasTwins({ layout, identity, samples, idsIn }: Look): boolean {
  const holdsEqual = (ids: string[]): boolean => new Set(ids).size < ids.length;
  const areComparedWhole = layout.unit === 'item' && !identity.path && !identity.pattern;
  return areComparedWhole && (layout.mayRepeat === true || [samples.large, samples.usual].map(idsIn).some(holdsEqual));
}

/** In the words of --tool-paging, so that a wrong guess can be copied and corrected. */
export function describeConvention(
  { inputs, layout, identity, signposts, origin, walkSize }: Convention,
  paging: ToolPaging,
): string {
  const style = styleOf(inputs);
  const setting = (key: string, path: string[] | undefined): string | undefined => path && `${key}=${dotted(path)}`;
  const isSetting = layout.description.includes('=') && !layout.description.startsWith('text');
  const words = [
    setting(style, inputs.position?.path),
    style === 'page' && `firstPage=${origin}`,
    setting('size', inputs.size?.path),
    isSetting && layout.description,
    setting('id', identity.path),
    ...Object.entries(signposts.markers.found).map(([key, path]) => setting(key, path)),
    ...(['id', 'next', 'hasMore', 'total'] as const).map(
      (key) => isPattern(paging[key] ?? '') && `${key}=${paging[key]}`,
    ),
  ];
  const less = identity.omitted.length > 0 ? `, less ${identity.omitted.join(', ')}` : '';
  const remarks = [
    words.filter(Boolean).join(' '),
    !isSetting && layout.description,
    signposts.prose.tellsWayOn && 'a sentence tells the way on',
    layout.unit === 'item' && !identity.path && !identity.pattern && `items compared whole${less}`,
    walkSize && `walked at size ${walkSize}`,
  ];
  return remarks.filter(Boolean).join('; ');
}
