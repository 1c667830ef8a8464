import type { Driver } from './driver.js';

/** Stages run in this order. The early ones find the most for their calls, and the late ones disturb the server more. */
export const STAGES = [
  'survey',
  'prove',
  'reach',
  'deepen',
  'aim',
  'stillness',
  'read',
  'compare',
  'reconnect',
  'cross',
  'explore',
  'forge',
  'probe',
  'age',
  'change',
] as const;

/** Something to send. It may read the history to choose its next step, and decides no verdict. */
export interface Workload {
  name: string;
  stage: (typeof STAGES)[number];
  /** The calls that it may need on one tool, where a part of them shows nothing. */
  calls?: number;
  /** These follow it as far as the calls last. A check that needs it has a verdict without them. */
  deepenedBy?: Workload[];
  /** Does the work on all the lists of one server. `attempt` keeps the trouble of one list from the others. */
  run(lists: Driver[], attempt: Attempt): Promise<unknown>;
}

export type Attempt = (list: Driver, work: Work) => Promise<void>;

type Work = (list: Driver) => Promise<unknown>;

export const atOnce = (lists: Driver[], attempt: Attempt, work: Work): Promise<unknown> =>
  Promise.all(lists.map((list) => attempt(list, work)));

export async function inTurn(lists: Driver[], attempt: Attempt, work: Work): Promise<void> {
  for (const list of lists) await attempt(list, work);
}

/** A workload that treats each list on its own, and all of them side by side. */
export function onEachList(name: string, stage: Workload['stage'], work: Work, deepenedBy?: Workload[]): Workload {
  return { name, stage, deepenedBy, run: (lists, attempt) => atOnce(lists, attempt, work) };
}
