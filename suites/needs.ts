import { type Campaign, campaignOf } from '../harness/forging/campaign.js';
import type { History } from '../harness/history/history.js';
import { isFinished, issuesCursors, type Walk } from '../harness/history/walk.js';
import { CannotJudge, inconclusive, type Outcome, skip } from '../harness/runner/check.js';
import type { Subject } from '../harness/runner/subject.js';
import { count } from '../harness/text.js';

const NOT_EXERCISED = 'Paging not exercised: the list has one page.';

export function neverStill(list: Subject): Outcome {
  const hint = list.tool ? ' If only a field of the items changes, name their id with --tool-paging id=FIELD.' : '';
  return inconclusive(`The list kept changing and never held still for long enough to be judged.${hint}`);
}

/** "5 pages", or for a tool whose result is too long, "the first 50 pages". */
export function extentOf({ pages, ending }: Walk): string {
  return `${ending.kind === 'sample' ? 'the first ' : ''}${count(pages.length, 'page')}`;
}

/** Each of these gives a check what it needs, or ends it with the reason. */
export async function needPages(list: Subject): Promise<History> {
  const history = await list.history();
  if (history.walk.pages.length === 0) throw new CannotJudge(skip('The list gave no first page.'));
  return history;
}

export async function needFinishedWalk(list: Subject): Promise<History> {
  const history = await needPages(list);
  if (history.state === 'restless') throw new CannotJudge(neverStill(list));
  if (!isFinished(history.walk)) throw new CannotJudge(skip('There is no whole walk to judge.'));
  return history;
}

export async function needPaging(list: Subject): Promise<void> {
  if (!issuesCursors((await needPages(list)).walk)) throw new CannotJudge(skip(NOT_EXERCISED));
}

export async function needCampaign(list: Subject): Promise<Campaign> {
  await needPages(list);
  if (list.tool?.style === 'none') throw new CannotJudge(skip('The tool takes no cursor.'));
  const campaign = await campaignOf(list);
  if (campaign.abandoned) throw new CannotJudge(skip(`Nothing was forged, since already ${campaign.abandoned}.`));
  return campaign;
}
