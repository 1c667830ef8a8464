import { valueAt } from '../../common/json.js';
import type { LinesLayout } from '../model.js';

export function countBy({ last, first }: NonNullable<LinesLayout['counter']>, data: unknown): number {
  return Number(valueAt(data, ...last)) - (first ? Number(valueAt(data, ...first)) - 1 : 0);
}

export function linesAt({ field, counter }: LinesLayout, data: unknown): string[] {
  const text = String(valueAt(data, ...field) ?? '');
  if (text === '') return counter && countBy(counter, data) === 1 ? [''] : [];
  return (counter ? text : text.replace(/\r?\n$/, '')).split(/\r?\n/);
}
