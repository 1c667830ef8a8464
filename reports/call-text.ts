import { stringifyJson } from '../harness/common/json.js';
import type { Exchange, ShownCall, ShownItem } from '../harness/report/report.js';
import { count, digits, printable, printableLines, shorten } from './text.js';
import { labelOf } from './wire-text.js';

type Row = ShownCall['rows'][number];

export interface LabelledCall extends ShownCall {
  label: string;
}

export interface CallLook {
  /** Only the marked rows and their neighbours, of a few calls. */
  isCompact?: boolean;
  stress?: (text: string) => string;
}

const COMPACT = { calls: 5, markedRows: 4, textLines: 4, valueLength: 60 };
const VALUE_LENGTH = 300;
const NAME_WIDTH = 30;

export const callsIn = (exchanges: Exchange[] = []): LabelledCall[] =>
  exchanges.flatMap((exchange, n) => (exchange.call ? [{ ...exchange.call, label: labelOf(exchange, n) }] : []));

export const argumentsOf = ({ args }: ShownCall, length = VALUE_LENGTH): string[] =>
  Object.entries(args).map(([name, value]) => `${name}: ${shorten(stringifyJson(value) ?? 'null', length)}`);

/** Where no item is shown, there is nothing for the others to be more than. */
export const omission = (omitted: number, rows: Row[]): string =>
  rows.length === 1 ? `… ${count(omitted, 'item')}` : `… ${digits(omitted)} more`;

export const isEmpty = ({ rows, text }: ShownCall): boolean => rows.length === 0 && !text;

/** The proof of a finding as plain lines. Each begins with a sign of ours, so that no CI runner obeys it. */
export function callLines(exchanges: Exchange[] | undefined, look: CallLook = {}): string[] {
  const calls = callsIn(exchanges);
  const shown = look.isCompact
    ? mostTelling(calls, COMPACT.calls, ({ rows }) => Math.max(0, ...rows.map(weightOf)))
    : calls;
  const lines = shown.flatMap((call) => {
    const args = argumentsOf(call, look.isCompact ? COMPACT.valueLength : undefined).join(', ');
    return [
      printable(`${calls.indexOf(call) + 1}. ${call.label}: ${call.tool} {${args}}`),
      ...replyLines(call, look).map((line) => `   ${line}`),
    ];
  });
  return shown.length < calls.length ? [...lines, `… and ${count(calls.length - shown.length, 'more call')}`] : lines;
}

function replyLines(call: ShownCall, { isCompact, stress = String }: CallLook): string[] {
  const rows = isCompact ? aroundMarks(call.rows) : call.rows;
  const names = rows.map((row) => ('name' in row ? printable(row.name).length : 0));
  const width = Math.max(0, ...names.filter((length) => length <= NAME_WIDTH));
  const text = call.text ? printableLines(call.text) : [];
  const shownText = isCompact ? text.slice(0, COMPACT.textLines) : text;
  return [
    ...rows.map((row) => ('omitted' in row ? omission(row.omitted, rows) : itemLine(row, width, stress))),
    ...shownText.map((line) => `│ ${line}`),
    ...(shownText.length < text.length ? [`… ${count(text.length - shownText.length, 'more line')}`] : []),
    ...(isEmpty(call) ? ['(no items)'] : []),
    ...(call.wayOn ? [`→ ${printable(call.wayOn)}`] : []),
  ];
}

/** Brackets and an arrow, so that nothing rests on colour. */
function itemLine({ name, fields, mark }: ShownItem, width: number, stress: (text: string) => string): string {
  const shown = fields.map(({ name, value, isMarked }) => {
    const text = printable(`${name}: ${value}`);
    return isMarked ? stress(`[${text}]`) : text;
  });
  const parts = [printable(name).padEnd(width), shown.join(', '), mark && stress(`← ${printable(mark)}`)];
  return `- ${parts.filter(Boolean).join('  ')}`.trimEnd();
}

function weightOf(row: Row): number {
  if ('omitted' in row) return 0;
  return row.mark ? 2 : Number(row.fields.some(({ isMarked }) => isMarked));
}

/** In their own order. */
function mostTelling<T>(all: T[], most: number, weigh: (each: T) => number): T[] {
  const chosen = all.toSorted((a, b) => weigh(b) - weigh(a)).slice(0, most);
  return all.filter((each) => chosen.includes(each));
}

function aroundMarks(rows: Row[]): Row[] {
  const marked = mostTelling(rows.filter(weightOf), COMPACT.markedRows, weightOf).map((row) => rows.indexOf(row));
  const kept: Row[] = [];
  for (const [n, row] of rows.entries()) {
    const last = kept.at(-1);
    const omitted = 'omitted' in row ? row.omitted : 1;
    if ('name' in row && marked.some((place) => Math.abs(place - n) <= 1)) kept.push(row);
    else if (last && 'omitted' in last) last.omitted += omitted;
    else kept.push({ omitted });
  }
  return kept;
}
