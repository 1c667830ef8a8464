import { fieldsOf } from '../../schema/document.js';
import type { LinesLayout } from '../model.js';
import { countBy, linesAt } from '../read/lines.js';
import type { Samples } from '../result.js';

const MOST_NUMBERS = 12;

/** A string in the JSON that has as many lines as the size, and more at a larger one. */
export function guessLines({ small, large }: Samples): LinesLayout | undefined {
  const numbers = fieldsOf(small.data)
    .filter(({ value }) => typeof value === 'number')
    .slice(0, MOST_NUMBERS);
  const spans = numbers.flatMap((last) => numbers.map((first) => ({ last: last.path, first: first.path })));
  // On a first page the last line is the count too, so a span comes first.
  const counters = [
    ...spans,
    ...numbers.filter(({ path }) => !/end|last|to/i.test(path.join())).map(({ path }) => ({ last: path })),
  ];
  const layouts = fieldsOf(small.data).flatMap(({ path: field, value }): LinesLayout[] => {
    if (typeof value !== 'string' || !value.includes('\n')) return [];
    const counted = counters.map((counter): LinesLayout => ({ form: 'lines', field, counter }));
    return value.endsWith('\n') ? [...counted, { form: 'lines', field }] : counted;
  });
  return layouts.find((layout) => {
    const [few, many] = [linesAt(layout, small.data).length, linesAt(layout, large.data).length];
    const { counter } = layout;
    const isCounted = !counter || (countBy(counter, small.data) === few && countBy(counter, large.data) === many);
    return few === small.size && many > few && isCounted;
  });
}
