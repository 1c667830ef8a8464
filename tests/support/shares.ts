import { sampleOf } from './soak.js';

export const isSoak = Boolean(process.env.PAGERS);

/** The usual number of cases, or in a soak that share of its count. */
export function shareOf(arbitrary, usual, share) {
  const cases = sampleOf(arbitrary, usual);
  return isSoak ? cases.slice(0, Math.ceil(share * cases.length)) : cases;
}

/** Such as "skips one: 3, wrong total: 1", with the most frequent first. */
export function countsOf(kinds) {
  const counts = new Map();
  for (const kind of kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const rows = [...counts].sort(([, a], [, b]) => b - a);
  return rows.map((row) => row.join(': ')).join(', ') || 'none';
}

export const hasFailed = ({ findings }) => Object.values(findings).includes('fail');
