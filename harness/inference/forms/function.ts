import { messageOf, ServerError } from '../../common/errors.js';
import type { ToolPaging } from '../../settings/options.js';
import type { Content, Layout } from '../model.js';
import { excerptOf, type ToolResult } from '../result.js';

export const functionForm = (read: NonNullable<ToolPaging['read']>): Layout => ({
  remark: 'read by a function',
  split(result: ToolResult): Content {
    try {
      const { items, next, hasMore, total } = read(result.whole);
      if (!Array.isArray(items)) throw new Error('it gave no array as "items"');
      return { items, frame: '', next: next ?? undefined, hasMore, total };
    } catch (error) {
      throw new ServerError(`The function that reads a tool's results failed: ${messageOf(error)}.`, excerptOf(result));
    }
  },
});
