import type { ToolResult } from '../result.js';

/** No frame is longer, and the patterns that read one must stay quick on any text. */
const LONGEST_FRAME = 20_000;

export const bounded = (text: string): string =>
  text.length > LONGEST_FRAME ? `${text.slice(0, LONGEST_FRAME / 2)}\n${text.slice(-LONGEST_FRAME / 2)}` : text;

export const linesOf = ({ text }: ToolResult): string[] => text.split(/\r?\n/).map((line) => line.trimEnd());

/** A line with no word in it is a blank, a rule or a fence. */
export const hasWords = (line = ''): boolean => /[\p{L}\p{N}]/u.test(line) && !/^```\w*$/.test(line);

export const startsParagraph = (lines: string[], n: number): boolean => hasWords(lines[n]) && !hasWords(lines[n - 1]);

export const standsAlone = (lines: string[], n: number): boolean =>
  startsParagraph(lines, n) && !hasWords(lines[n + 1]);

/** Too long for a word, so it may be a cursor. */
export const TOKEN = /[\w=+/-]{16}/;

export const numbersIn = (frame: string): number[] => (frame.match(/\d{1,15}/g) ?? []).map(Number);
