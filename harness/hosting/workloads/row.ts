import type { Script, ScriptedPage } from '../../history/scene.js';
import { itemsIn } from '../../history/scenes.js';
import { LONG, ONE_PAGE } from './scripts.js';

/** What a client prints of a script as long as the one of one page is compared with it, so that needs its own start. */
const mayJoin = (script: Script): boolean => !script.sequel && !script.failure && itemsIn(script) !== itemsIn(ONE_PAGE);

/** An empty first page is a hurdle only at the start, and a cap on pages would hide whatever followed the long list. */
const rankOf = (script: Script): number => (script.pages[0]?.size === 0 ? 0 : script === LONG ? 2 : 1);

/** Starting a client costs more than its requests do. So the scripts that it only has to get through become one. */
export function inARow(scripts: Script[]): { row?: Script; alone: Script[] } {
  const joined = scripts.filter(mayJoin).sort((a, b) => rankOf(a) - rankOf(b));
  if (joined.length < 2) return { alone: scripts };
  const pages: ScriptedPage[] = [];
  const parts = joined.map((script) => {
    for (const page of script.pages) {
      const isFree = page.hurdle === 'cursor' && !pages.some(({ cursor }) => cursor === page.cursor);
      pages.push({ ...page, cursor: isFree ? page.cursor : `after${pages.length + 1}` });
    }
    return { script, endsAt: pages.length };
  });
  pages.push({ ...(pages.pop() as ScriptedPage), cursor: undefined });
  const row = { name: 'with several hard cases in a row', pages, parts };
  return { row, alone: scripts.filter((script) => !joined.includes(script)) };
}
