import { valueAt } from '../../../json.js';
import { fieldsOf } from '../document.js';
import { sentencesIn } from '../json-layout.js';
import type { Layout } from '../layout.js';
import { dotted } from '../names.js';
import type { Probe, Sample, Samples } from '../probe.js';
import type { ToolResult } from '../result.js';

/** Three sizes with no pattern among them, so that no accident of the text fits all. */
const STEPS = [11, 23, 40];
/** The numbers in a frame differ by fewer characters than this between two sizes. */
const FRAME_SLACK = 30;
const FAR_AHEAD = 100_000_000;

/** One long text, in chunks of as many characters as the size says. Undefined if the size counts something else. */
export async function chunkLayout(probe: Probe, { small, large }: Samples): Promise<Layout | undefined> {
  const field = fieldsOf(small.data).find(
    ({ value }) => typeof value === 'string' && value.length === small.size,
  )?.path;
  const textOf = (result: ToolResult): string => (field ? String(valueAt(result.data, ...field) ?? '') : result.text);
  const growth = textOf(large).length - textOf(small).length;
  if (!probe.inputs.size || growth > 2 * (large.size ?? 0) + FRAME_SLACK || textOf(large) === textOf(small))
    return undefined;

  const trials: Sample[] = [];
  for (const step of STEPS) {
    const trial = await probe.page(undefined, probe.range.smallest + step);
    if (!trial) return undefined;
    trials.push(trial);
  }
  const longest = textOf(trials.at(-1) as Sample);
  const isRight = (wrapping: Wrapping): boolean =>
    trials.every((trial) => lengthsOf(unwrap(wrapping, textOf(trial)).chunk).includes(trial.size ?? 0));
  const wrapping = trials
    .slice(0, -1)
    .map((trial) => wrappingOf(textOf(trial), longest, trial.size ?? 0))
    .find(isRight);
  if (!wrapping) return undefined;
  await learnEnds(probe, wrapping, textOf, large);

  return {
    unit: 'character',
    description: `one text in chunks${field ? `, under ${dotted(field)}` : ''}`,
    split(result) {
      const { chunk, frame } = unwrap(wrapping, textOf(result));
      return { items: chunk.split(''), frame: field ? sentencesIn(result, chunk) : frame, lengths: lengthsOf(chunk) };
    },
  };
}

/** In JavaScript, in Python, and in Go or Rust. */
const lengthsOf = (chunk: string): number[] => [chunk.length, [...chunk].length, Buffer.byteLength(chunk)];

/** What stands around a chunk. The last one may have another tail, and a result past the end is `empty`. */
interface Wrapping {
  head: RegExp;
  tails: RegExp[];
  empty?: RegExp;
}

const withAnyNumbers = (text: string): string =>
  text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\d+(,\d{3})*/g, String.raw`[\d,]{1,20}`);

/** A chunk of `size` ends where its result and a longer one part, but for the numbers in their heads. */
function wrappingOf(short: string, long: string, size: number): Wrapping {
  const [a, b] = [short, long].map((text): string[] => text.match(/\d+|[\s\S]/g) ?? []) as [string[], string[]];
  const isNumber = (token = ''): boolean => /^\d/.test(token);
  const parting = a.findIndex((token, n) => token !== b[n] && !(isNumber(token) && isNumber(b[n])));
  const end = parting === -1 ? short.length : a.slice(0, parting).join('').length;
  const [head, tail] = [short.slice(0, Math.max(0, end - size)), short.slice(end)];
  return { head: new RegExp(`^${withAnyNumbers(head)}`), tails: [new RegExp(`${withAnyNumbers(tail)}$`)] };
}

function unwrap({ head, tails, empty }: Wrapping, text: string): { chunk: string; frame: string } {
  const before = empty?.test(text) ? undefined : head.exec(text)?.[0];
  if (before === undefined) return { chunk: '', frame: text };
  const rest = text.slice(before.length);
  const after = tails.flatMap((tail) => tail.exec(rest) ?? [])[0] ?? '';
  return { chunk: rest.slice(0, rest.length - after.length), frame: `${before}\n${after}` };
}

async function learnEnds(
  probe: Probe,
  wrapping: Wrapping,
  textOf: (result: ToolResult) => string,
  large: Sample,
): Promise<void> {
  const isOffset = probe.inputs.position?.style === 'offset';
  const beyond = isOffset ? await probe.page(FAR_AHEAD, large.size) : undefined;
  if (
    beyond &&
    unwrap(wrapping, textOf(beyond)).chunk.slice(0, 20) !== unwrap(wrapping, textOf(large)).chunk.slice(0, 20)
  ) {
    wrapping.empty = new RegExp(`^${withAnyNumbers(textOf(beyond))}$`);
  }

  // What follows a last chunk of one character is the tail that only the last chunk has.
  let [inside, outside] = [0, FAR_AHEAD];
  const chunkAt = async (offset: number, size: number): Promise<string> => {
    const sample = await probe.page(offset + (probe.origin ?? 0), size);
    return sample ? unwrap(wrapping, textOf(sample)).chunk : '';
  };
  const size = large.size ?? 1;
  if (!isOffset || (await chunkAt(CHUNKS_SEARCHED * size, size)) !== '') return;
  for (outside = CHUNKS_SEARCHED; outside - inside > 1; ) {
    const middle = (inside + outside) >> 1;
    if ((await chunkAt(middle * size, size)) === '') outside = middle;
    else inside = middle;
  }
  const last = await chunkAt(inside * size, size);
  const closing = /\n+[^\n]+\n*$/.exec(last.slice(-LONGEST_CLOSING))?.[0];
  const within = last.length - (closing?.length ?? 0);
  if (!closing || within < probe.range.smallest) return;
  const cut = await chunkAt(inside * size, within);
  if (cut.length > within) wrapping.tails.push(new RegExp(`${withAnyNumbers(closing)}$`));
}

/** The end of a text is looked for among so many of the largest chunks. No walk gets further. */
const CHUNKS_SEARCHED = 128;
const LONGEST_CLOSING = 300;
