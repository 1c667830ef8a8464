import { normalise } from '../schema/names.js';
import { argumentsIn } from './calls.js';
import type { ClaimOf, Wire } from './claims.js';
import { numbersAfter } from './moves.js';
import { shows, squeezed } from './replies.js';
import { mayHaveUnreadPosition } from './stranded.js';

/** A sentence names an argument that the tool lacks, or a position that follows by no way of counting. */
export function isMisdirected({ call, words, position, argument }: ClaimOf<'misdirected'>, wire: Wire): boolean {
  const quotes = [squeezed(words), squeezed(words.replace(/["'`*]/g, '')), String(position ?? argument)];
  if (!quotes.some((quote) => shows(call, quote))) return false;
  if (argument !== undefined) {
    const names = [normalise(argument), normalise(argument).replace(/^next/, '')];
    return !mayHaveUnreadPosition(call, wire) && !argumentsIn(wire).some(({ name }) => names.includes(name));
  }
  const due = numbersAfter(call, wire);
  return due.length > 0 && (Number(position) < Math.min(...due) || Number(position) > Math.max(...due));
}
