import { neighbouringPairs, range } from '../../common/collections.js';
import type { Issued } from './issued.js';

/** An issued cursor with its decoded content. */
type Specimen = Issued & { content: string };

/** A number inside the cursors that moves with the walk. */
export interface Slot {
  /** Only of an `offset` or a `page` do we know which values name no position. */
  role: 'offset' | 'page' | 'key';
  /** Whether the number grows as the walk goes on. */
  rising: boolean;
  read(content: string): number;
  write(content: string, value: string): string;
}

const KEY_LABEL = /after|last|since|before|key|name|time|date|(^|[^a-z])id$|[a-z]Id$/i;
const POSITION_LABEL = /^([opins]|off|pos|idx)$|offset|page|skip|start|index|position|cursor|connection/i;
const MOST_NUMBERS = 40;

const numbersIn = (content: string): RegExpExecArray[] => [...content.matchAll(/\d+/g)];

/** Finds the slots by comparing cursors, counting numbers from both ends since a signature may hold any amount. */
export function findSlots(specimens: Specimen[], isJson: boolean): Slot[] {
  const counts = new Set(specimens.map(({ content }) => numbersIn(content).length));
  const fromStart = range(Math.min(...counts, MOST_NUMBERS));
  const places = counts.size > 1 ? [...fromStart, ...fromStart.map((n) => -1 - n)] : fromStart;
  return places.flatMap((place) => slotAt(place, specimens, isJson) ?? []);
}

function slotAt(place: number, specimens: Specimen[], isJson: boolean): Slot | undefined {
  const find = (content: string): RegExpExecArray | undefined => numbersIn(content).at(place);
  const read = (content: string): number => Number(find(content)?.[0]);
  const values = specimens.map(({ content }) => read(content));
  const steps = neighbouringPairs(values).map(([before, value]) => value - before);
  const rising = steps.every((step) => step > 0);
  if (!values.every(Number.isSafeInteger) || !(rising || steps.every((step) => step < 0))) return undefined;

  const write = (content: string, value: string): string => {
    const run = find(content);
    if (!run) return content;
    const padded = /^0\d/.test(run[0]) && /^\d+$/.test(value) ? value.padStart(run[0].length, '0') : value;
    return content.slice(0, run.index) + padded + content.slice(run.index + run[0].length);
  };

  const first = specimens[0] as Specimen;
  const follows = (measure: (specimen: Specimen) => number, shifts: number[]): boolean =>
    shifts.some((shift) => specimens.every((specimen, n) => values[n] === measure(specimen) + shift));
  const counts = standsAlone(first, find(first.content) as RegExpExecArray, isJson);
  if (counts && follows(({ start }) => start, [0, 1])) return { role: 'offset', rising, read, write };
  if (counts && follows(({ number }) => number, [0, -1])) return { role: 'page', rising, read, write };
  // With one cursor to go by, any number is "rising". Only one near the position is worth a second look.
  if (specimens.length === 1 && Math.abs((values[0] as number) - first.start) > 2) return undefined;
  return { role: 'key', rising, read, write };
}

/** The 10 of `offset:10` counts something. That of `after:item-10` is part of a key, though it equals the offset. */
function standsAlone({ content, neighbours }: Specimen, run: RegExpExecArray, isJson: boolean): boolean {
  const before = content.slice(Math.max(0, run.index - 60), run.index);
  const after = content.slice(run.index + run[0].length);
  if (/^0\d/.test(run[0]) || /^[a-z]/i.test(after)) return false;
  if (before === '') return true;
  const [, label = '', separator = ''] = /([A-Za-z_]*)([^A-Za-z\d]*)$/.exec(before) ?? [];
  if (KEY_LABEL.test(label) || (label && neighbours.some((id) => id.includes(label + separator + run[0]))))
    return false;
  return POSITION_LABEL.test(label.replace(/_$/, '')) || (isJson && /":\s*$/.test(before));
}
