import { unescape as percentDecode } from 'node:querystring';

/** A stretch of a text: its start, and the index after its end. */
export type Span = [start: number, end: number];

interface Escaping {
  pattern: RegExp;
  decode(sequence: string): string;
}

const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** Writers differ in which characters they escape, and in the case of their digits, so no list of spellings would do. */
const ESCAPINGS: Escaping[] = [
  // JSON, and the string literals that error messages quote.
  {
    pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/bfnrt])/g,
    decode: (sequence) =>
      sequence.length > 2
        ? String.fromCharCode(Number.parseInt(sequence.slice(2), 16))
        : (CONTROLS[sequence.slice(1)] ?? sequence.slice(1)),
  },
  // One character of percent-encoded UTF-8.
  {
    pattern: /%[0-7][\da-f]|(?:%[cd][\da-f]|%e[\da-f]%[89ab][\da-f]|%f[0-4](?:%[89ab][\da-f]){2})%[89ab][\da-f]/gi,
    decode: (sequence) => percentDecode(sequence),
  },
];

/** As many as a URL has in a tool's JSON text, in a reply that a message quotes. */
const MOST_LAYERS = 4;

/** The spans of `text` in which `find` finds something, as they stand or with their escapes undone. */
export function findThroughEscapes(text: string, find: (text: string) => Span[], layers = MOST_LAYERS): Span[] {
  const spans = find(text);
  if (layers === 0 || !/[\\%]/.test(text)) return spans;
  const hidden = ESCAPINGS.flatMap((escaping): Span[] => {
    const decoded = text.replace(escaping.pattern, escaping.decode);
    const inner = decoded === text ? [] : findThroughEscapes(decoded, find, layers - 1);
    if (inner.length === 0) return [];
    const origins = originsIn(text, escaping);
    return inner.map(([start, end]) => [origins[start] ?? 0, origins[end] ?? text.length]);
  });
  return spans.concat(hidden);
}

/** For each index of the decoded text, the index in `text` that it came from. */
function originsIn(text: string, { pattern, decode }: Escaping): number[] {
  const origins: number[] = [];
  let at = 0;
  for (const { 0: sequence, index } of text.matchAll(pattern)) {
    while (at < index) origins.push(at++);
    for (let units = decode(sequence).length; units > 0; units--) origins.push(index);
    at += sequence.length;
  }
  while (at < text.length) origins.push(at++);
  return origins;
}
