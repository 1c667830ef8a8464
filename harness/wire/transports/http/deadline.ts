import { type NoAnswer, timedOut } from '../channel.js';
import { connectionLost } from './bodies.js';
import type { Deadline } from './client.js';

/** Gives the work `ms` in all, however slowly its bytes drip in, and words any failure of the connection. */
export function withDeadline<T>(ms: number, work: (deadline: Deadline) => Promise<T>): Promise<T | NoAnswer> {
  return new Promise((resolve) => {
    const deadline: Deadline = { ms, passed: false };
    const timer = setTimeout(() => {
      resolve(timedOut(ms));
      deadline.passed = true;
      deadline.request?.destroy();
    }, ms);
    const settle = (outcome: T | NoAnswer): void => {
      clearTimeout(timer);
      resolve(outcome);
    };
    work(deadline).then(settle, (error) => settle(connectionLost(error)));
  });
}
