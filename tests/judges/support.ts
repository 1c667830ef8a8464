import { expect } from 'vitest';
import { story } from '../support/story.js';

export const has = (text) => expect.stringContaining(text);

/**
 * Gives a function that writes a story and judges it. The story is a function, the pages of one walk, or an array of
 * such steps. In the outcome, each exhibit of the proof is `[label, focus]`, and `shown` holds their requests.
 */
export const judgeBy =
  (check, defaults = {}) =>
  (steps, options = {}) => {
    const s = story({ ...defaults, ...options });
    for (const step of [steps].flat(Infinity)) typeof step === 'function' ? step(s) : s.walk(step);
    const { proof = [], ...outcome } = s.judge(check);
    const exhibits = proof.filter(Boolean);
    return {
      advice: undefined,
      ...outcome,
      proof: exhibits.map(({ label, focus }) => (focus === undefined ? [label] : [label, focus])),
      shown: exhibits.map(({ request }) => request),
    };
  };

/** Steps of a story. */
export const walk = (pages, about) => (s) => s.walk(pages, about);
export const broken = (pages, answer, about) => (s) => s.brokenWalk(pages, answer, about);
export const request = (answer, about) => (s) => s.request(answer, about);
export const experiment = (cause, answer, options) => (s) => s.experiment(cause, answer, options);
export const forged = (kind, cursor, answer, more) => (s) => s.forge(kind, cursor, answer, more);
export const proven = (kind, cursor, answer, more) => (s) => s.provenForgery(kind, cursor, answer, more);
export const play = (steps, options) => (s) => s.play(steps, options);
export const notice = (s) => s.announce();
export const times = (amount, step) => Array(amount).fill(step);

/** Too little stays from one walk to the next. */
export const TURBULENT = ['ab cd', 'wx yz'];
export const CONTROL = ['the control, which is served'];
export const MUST_REFUSE = { traits: { refusal: { name: 'error -32602', level: 'MUST' } } };
export const TOOL = { kind: 'tool' };

/** Pages whose cursors are these, and the last of which has none. */
export const withCursors = (...cursors) =>
  [...cursors, undefined].map((next, n) => ({ ids: [`a${n}`, `b${n}`], next }));
