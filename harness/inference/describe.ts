import { count } from '../common/text.js';
import { dotted } from '../schema/names.js';
import type { PagingModel, Place } from './model.js';
import type { Decision } from './referee/decide.js';

/** In the words of --tool-paging, so that a wrong guess can be copied and corrected. Remarks follow after semicolons. */
export function describeDecision({ model, walkSize, isEmpty }: Decision): string {
  const { position, size, layout, identity, signs } = model;
  const settings = {
    ...(position && { [position.style]: dotted(position.path) }),
    firstPage: position?.style === 'page' ? position.origin : undefined,
    size: size && dotted(size.path),
    ...layout.setting,
    id: spelled(model, identity),
    next: spelled(model, signs.next),
    hasMore: spelled(model, signs.hasMore),
    total: spelled(model, signs.total),
  };
  const words = Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : [`${key}=${value}`]));
  const leftOut = [...identity.omitted, ...(identity.isLoose ? ['ages and padding'] : [])];
  const less = leftOut.length > 0 ? `, less ${leftOut.join(', ')}` : '';
  const isComparedWhole = !layout.identify && !identity.path && !identity.pattern;
  const remarks = [
    words.join(' '),
    layout.remark,
    signs.sentences.wayOn !== undefined && 'a sentence tells the way on',
    signs.next?.itemPath && !settings.next && `goes on after the last item's ${dotted(signs.next.itemPath)}`,
    model.extras && `${count(model.extras.length, 'row')} on every page left out`,
    position?.goesWithout && `the cursor goes without the ${Object.keys(position.goesWithout).join(' and the ')}`,
    model.isReversed && 'pages run backward',
    !position && 'no position',
    isEmpty ? 'the result is empty' : isComparedWhole && `items compared whole${less}`,
    walkSize && `walked at size ${walkSize}`,
  ];
  return remarks.filter(Boolean).join('; ');
}

function spelled({ layout, isReversed }: PagingModel, { path, pattern, itemPath }: Place = {}): string | undefined {
  if (!itemPath) return pattern ?? (path && dotted(path));
  const [items, ...others] = layout.paths ?? [];
  const isPlain = items && others.length === 0 && !items.includes('*');
  return isPlain ? dotted([...items, isReversed ? '0' : '-1', ...itemPath]) : undefined;
}
