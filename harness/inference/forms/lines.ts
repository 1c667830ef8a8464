import { valueAt } from '../../common/json.js';
import { fieldsOf } from '../../schema/document.js';
import { dotted } from '../../schema/names.js';
import type { Content, Layout } from '../model.js';
import { sentencesIn } from '../read/sentences.js';
import type { Samples, ToolResult } from '../result.js';

/** The lines of a file, as one string in a JSON result. */
interface LinesShape {
  field: string[];
  /**
   * Where line breaks only part the lines, an empty string is one blank line or none. These fields tell which: a count,
   * or a last and a first line.
   */
  counter?: { last: string[]; first?: string[] };
}

const linesForm = (shape: LinesShape): Layout => ({
  ...shape,
  remark: `lines, under ${dotted(shape.field)}`,
  hasEqualItems: true,
  isOneString: true,
  mayOmitItems: true,
  split(result: ToolResult): Content {
    const text = textAt(shape, result.data);
    return { items: linesAt(shape, result.data), frame: sentencesIn(result, ({ value }) => value === text) };
  },
});

const textAt = ({ field }: LinesShape, data: unknown): string => String(valueAt(data, ...field) ?? '');

function countBy({ last, first }: NonNullable<LinesShape['counter']>, data: unknown): number {
  return Number(valueAt(data, ...last)) - (first ? Number(valueAt(data, ...first)) - 1 : 0);
}

function linesAt(shape: LinesShape, data: unknown): string[] {
  const [text, counter] = [textAt(shape, data), shape.counter];
  if (text === '') return counter && countBy(counter, data) === 1 ? [''] : [];
  return (counter ? text : text.replace(/\r?\n$/, '')).split(/\r?\n/);
}

const MOST_NUMBERS = 12;

/** A string in the JSON that has as many lines as the size, and more at a larger one. */
export function guessLines({ small, large }: Samples): Layout | undefined {
  const numbers = fieldsOf(small.data)
    .filter(({ value }) => typeof value === 'number')
    .slice(0, MOST_NUMBERS);
  const spans = numbers.flatMap((last) => numbers.map((first) => ({ last: last.path, first: first.path })));
  // On a first page the last line is the count too, so a span comes first.
  const counters = [
    ...spans,
    ...numbers.filter(({ path }) => !/end|last|to/i.test(path.join())).map(({ path }) => ({ last: path })),
  ];
  const shapes = fieldsOf(small.data).flatMap(({ path: field, value }): LinesShape[] => {
    if (typeof value !== 'string' || !value.includes('\n')) return [];
    const counted = counters.map((counter): LinesShape => ({ field, counter }));
    return value.endsWith('\n') ? [...counted, { field }] : counted;
  });
  const found = shapes.find((shape) => {
    const [few, many] = [linesAt(shape, small.data).length, linesAt(shape, large.data).length];
    const { counter } = shape;
    const isCounted = !counter || (countBy(counter, small.data) === few && countBy(counter, large.data) === many);
    return few === small.size && many > few && isCounted;
  });
  return found && linesForm(found);
}
