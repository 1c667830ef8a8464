import { valueAt } from '../../../json.js';
import { fieldsOf } from '../document.js';
import { sentencesIn } from '../json-layout.js';
import type { Layout } from '../layout.js';
import { dotted } from '../names.js';
import type { Probe, Sample, Samples } from '../probe.js';
import type { ToolResult } from '../result.js';
import { ChunkEnds } from './chunk-ends.js';
import { positionNames } from './prose.js';
import type { SizedText } from './wrapping.js';
import { lengthsOf, unwrap, wrappingOf } from './wrapping.js';

type TextOf = (result: ToolResult) => string;

/** Three sizes with no pattern among them, so that no accident of the text fits all. */
const STEPS = [11, 23, 40];
/** The numbers in a frame differ by fewer characters than this between two sizes. */
const FRAME_SLACK = 30;

/** One long text, in chunks of as many characters as the size says. Undefined if the size counts something else. */
export async function chunkLayout(probe: Probe, { small, large }: Samples): Promise<Layout | undefined> {
  if (!probe.inputs.size) return undefined;
  const field = fieldOfChunk(small, large);
  const textOf: TextOf = (result) => (field ? String(valueAt(result.data, ...field) ?? '') : result.text);
  const growth = textOf(large).length - textOf(small).length;
  const growsByItems = growth > 2 * (large.size ?? 0) + FRAME_SLACK;
  if (growsByItems || textOf(large) === textOf(small)) return undefined;

  const trials = await trialsOf(probe, textOf);
  const wrapping = trials && wrappingOf(trials, positionNames(probe));
  if (!wrapping) return undefined;
  await new ChunkEnds(probe, wrapping, textOf, large).learn();

  return {
    unit: 'character',
    description: `one text in chunks${field ? `, under ${dotted(field)}` : ''}`,
    split(result) {
      const { chunk, frame } = unwrap(wrapping, textOf(result));
      return { items: chunk.split(''), frame: field ? sentencesIn(result, chunk) : frame, lengths: lengthsOf(chunk) };
    },
  };
}

/** The string in a JSON result that is as long as the size, and grows with it. */
function fieldOfChunk(small: Sample, large: Sample): string[] | undefined {
  return fieldsOf(small.data).find(
    ({ path, value }) =>
      typeof value === 'string' &&
      lengthsOf(value).includes(small.size ?? -1) &&
      valueAt(large.data, ...path) !== value,
  )?.path;
}

async function trialsOf(probe: Probe, textOf: TextOf): Promise<SizedText[] | undefined> {
  const trials: SizedText[] = [];
  for (const size of STEPS.map((step) => probe.range.smallest + step)) {
    const page = await probe.page(undefined, size);
    if (!page) return undefined;
    trials.push({ text: textOf(page), size });
  }
  return trials;
}
