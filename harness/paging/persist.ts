import { repeat } from '../common/time.js';
import { MODERN_CODES } from '../wire/modern.js';
import type { Failure } from './paged-list.js';

/** With these pauses before them, the tries outlast noise and a short rate limit. */
const PAUSES_MS = [0, 5, 20, 80, 300];
/** A refusal in due form, or a silence, is believed the second time: the one is rarely chance, the other slow. */
const TRIES_IF_PLAIN = 2;

/** For a request whose failure no check judges: the first answer that is not a passing failure. */
export function persist<T extends { kind: string }>(
  send: () => Promise<T | Failure>,
  signal: AbortSignal,
): Promise<T | Failure> {
  let plain = 0;
  const isFinal = (answer: T | Failure): boolean =>
    !('message' in answer) || (isPlain(answer) && ++plain === TRIES_IF_PLAIN);
  return repeat(send, (answer, tries) => (isFinal(answer) ? undefined : PAUSES_MS[tries - 1]), signal);
}

const isPlain = ({ isProper, code, kind }: Failure): boolean =>
  isProper || code === -32601 || code === MODERN_CODES.missingCapability || kind === 'timeout' || kind === 'unreadable';
