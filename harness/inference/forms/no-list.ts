import type { Layout } from '../model.js';

/** A result that holds no list, such as one record or a document. */
export const NO_LIST: Layout = {
  remark: 'no list',
  hasPlaceForItems: () => true,
  split: () => ({ items: [], frame: '' }),
};
