import { expect } from 'vitest';
import { invalid } from '../support/memory.js';

export const has = (text) => expect.stringContaining(text);

/** A sound handler of a list method, in pages of two. */
export const paged =
  (key, items, refuse = invalid) =>
  ({ cursor = undefined } = {}) => {
    if (cursor !== undefined && !(typeof cursor === 'string' && /^\d{1,6}$/.test(cursor))) refuse();
    const start = Number(cursor ?? 0);
    return {
      [key]: items.slice(start, start + 2),
      nextCursor: start + 2 < items.length ? String(start + 2) : undefined,
    };
  };

export const itemsBy = (field, values) => [...values].map((value) => ({ [field]: value }));
