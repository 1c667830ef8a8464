import { expect, test } from 'vitest';
import { sessionEndsIn, wasAnnounced } from '../../harness/history/history.js';
import { told } from '../support/story.js';

const SPAN = { began: 10, ended: 20 };
const withEvent = (event, traits = {}) => told((s) => s.event(event), { traits }).history;

test.each([
  [9, false],
  [10, true],
  [20, true],
  [21, false],
])('whether an event at %i lies between 10 and 20', (at, isWithin) => {
  const [notice, end] = [withEvent({ kind: 'notice', topic: 'prompts', at }), withEvent({ kind: 'session end', at })];
  expect([wasAnnounced(notice, SPAN), sessionEndsIn(end, SPAN).length > 0]).toEqual([isWithin, isWithin]);
  expect([wasAnnounced(end, SPAN), sessionEndsIn(notice, SPAN)]).toEqual([false, []]);
});

test('a notice counts for its own topic, and a closed stream for any', () => {
  const announces = (topic, traits = {}) => wasAnnounced(withEvent({ kind: 'notice', topic, at: 15 }, traits), SPAN);
  expect([announces('tools'), announces(undefined)]).toEqual([false, true]);
  expect(announces(undefined, { topic: undefined })).toBe(false);
});
