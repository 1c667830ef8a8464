import { told } from '../support/story.js';

/** Adds a step to a story: a function, or the pages of one walk. Gives what the step gives. */
const take = (s, step, about = {}) => (typeof step === 'function' ? step(s, about) : s.walk(step, about));

/** The history of some steps. */
export const historyOf = (steps, options = {}) =>
  told((s) => {
    for (const step of [steps].flat(Infinity)) take(s, step);
  }, options).history;

/** A walk with options of its own, within a step that gives it more. */
export const walked = (pages, own) => (s, about) => s.walk(pages, { ...about, ...own });
export const cutOff = (pages, answer, own) => (s, about) => s.brokenWalk(pages, answer, { ...about, ...own });

export const inserted = (id, page) => ({ kind: 'insert', id, page });
export const deleted = (id, page) => ({ kind: 'delete', id, page });

/** A walk between two others, with these changes between its pages. */
export const disturbed =
  (before, during, after, ...changes) =>
  (s) => {
    const made = {
      before: take(s, before, { purpose: 'inventory' }),
      walk: take(s, during, { purpose: 'disturbed' }),
      after: take(s, after, { purpose: 'inventory' }),
      changes,
    };
    s.history.disturbedWalks.push(made);
    return made;
  };

/** The same with no change, where every second request goes to a replica, or else to a second session. */
export const crossed =
  (before, during, after, { actor = 'replica', replica = actor === 'replica' ? 'http://one' : undefined } = {}) =>
  (s) => {
    const made = Object.assign(disturbed(before, during, after)(s), { replica });
    const { pages, ending } = made.walk;
    for (const { number, request } of pages) if (number % 2 === 0) request.actor = actor;
    if (ending.kind === 'broken' && pages.length % 2 === 1) {
      for (const request of [ending.request, ...ending.experiment.rounds.flatMap(({ suspects }) => suspects)])
        request.actor = actor;
    }
    return made;
  };

const callerWalk = (actor) => (pages, about) => (s) => take(s, pages, { purpose: 'caller', actor, ...about });
export const asFirst = callerWalk('main');
export const asSecond = callerWalk('other caller');

/** Items that differ in more than their names: "a1 b2". */
export const contentsOf = (text) => text.split(' ').map(([name, version]) => ({ name, version }));
