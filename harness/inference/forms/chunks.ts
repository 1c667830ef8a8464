import { valueAt } from '../../common/json.js';
import { dotted } from '../../schema/names.js';
import type { Content, Layout } from '../model.js';
import { sentencesIn } from '../read/sentences.js';
import type { ToolResult } from '../result.js';
import { lengthsOf, unwrap, type Wrapping } from '../text/wrapping.js';

export const textOfChunk = (field: string[] | undefined, { data, text }: ToolResult): string =>
  field ? String(valueAt(data, ...field) ?? '') : text;

/** One text in chunks. Without a wrapping, the field holds bytes in base64. */
export const chunksForm = (field: string[] | undefined, wrapping?: Wrapping): Layout => ({
  remark: `${wrapping ? 'one text' : 'bytes in base64,'} in chunks${field ? `, under ${dotted(field)}` : ''}`,
  unit: 'character',
  totalNames: wrapping ? [] : ['totalbytes'],
  isOneString: true,
  join: (items) => (wrapping ? items.join('') : Buffer.from(items.join(''), 'hex').toString('latin1')),
  identify: (item, place) => `${item} at ${place}`,
  split(result: ToolResult): Content {
    const text = textOfChunk(field, result);
    if (!wrapping) return { items: Buffer.from(text, 'base64').toString('hex').match(/../g) ?? [], frame: '' };
    const { chunk, frame } = unwrap(wrapping, text);
    const around = field ? sentencesIn(result, ({ value }) => value === chunk) : frame;
    return { items: chunk.split(''), frame: around, lengths: lengthsOf(chunk) };
  },
});
