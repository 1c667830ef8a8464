import { sleep } from '../time.js';
import type { Failure } from './paged-list.js';

/** With these pauses before them, the tries outlast noise and a short rate limit. */
const PAUSES_MS = [0, 5, 20, 80, 300];
/** A refusal in due form, or a silence, is believed the second time: the one is rarely chance, the other slow. */
const TRIES_IF_PLAIN = 2;

/** For the requests that open a list, which no check judges: the first answer that is not a passing failure. */
export async function persist<T extends { kind: string }>(
  send: () => Promise<T | Failure>,
  signal: AbortSignal,
): Promise<T | Failure> {
  let answer = await send();
  let plain = 0;
  for (const ms of PAUSES_MS) {
    if (!isFailure(answer)) break;
    const isPlain =
      answer.isProper || answer.code === -32601 || answer.kind === 'timeout' || answer.kind === 'unreadable';
    if (isPlain && ++plain === TRIES_IF_PLAIN) break;
    if (ms > 0) await sleep(ms, signal);
    answer = await send();
  }
  return answer;
}

const isFailure = (answer: object): answer is Failure => 'message' in answer;
