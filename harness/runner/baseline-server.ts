import type { Baseline, BaselineList } from '../baselines/baseline.js';
import { ServerError } from '../common/errors.js';
import { LIMITS } from '../common/limits.js';
import type { History } from '../history/history.js';
import type { BaselineOptions } from '../settings/options.js';
import type { EndpointContext } from '../wire/transports/channel.js';
import { createEndpoint, type Target } from '../wire/transports/endpoint.js';
import { Inbox } from '../wire/transports/inbox.js';
import { capture } from '../workloads/compare.js';
import { survey } from '../workloads/survey.js';
import { baselineFrom } from './capture.js';
import { checkEndpoint } from './check-target.js';

type LiveSource = Exclude<BaselineOptions, { file: string }>;

/** Reads the baseline from a server, and ends it before the target starts: they may share a lock or a port. */
export async function readBaselineServer(
  source: LiveSource,
  target: Target,
  targetContext: EndpointContext,
): Promise<Baseline> {
  // A gateway's upstream need not speak the revision that is pinned for the gateway.
  const protocol = 'env' in source ? targetContext.settings.protocol : undefined;
  const context = { ...targetContext, settings: { ...targetContext.settings, protocol }, inbox: new Inbox() };
  const plan = { checks: [], extraWorkloads: [survey, capture], label: 'the baseline server' };
  try {
    const { runs, errors } = await checkEndpoint(
      await createEndpoint(serverFor(source, target), context),
      plan,
      context,
    );
    const [error] = [...errors, ...runs.flatMap((run) => run.errors)];
    if (error) throw error;
    const lists = runs.flatMap(({ records }) =>
      [...records.values()].map(({ history }) => ({ ...baselineFrom(history), replies: repliesIn(history) })),
    );
    return { source: plan.label, lists, isTarget: 'env' in source };
  } catch (error) {
    throw error instanceof ServerError ? new ServerError(`Baseline: ${error.message}`, error.detail) : error;
  }
}

/** Only their text is held on to, so that the history can go. */
function repliesIn({ walks }: History): BaselineList['replies'] {
  const pages = walks.findLast(({ purpose }) => purpose === 'capture')?.pages ?? [];
  return pages.flatMap(({ start, count, request: { began, ended, httpStatus, text, bytes } }) =>
    text && bytes <= LIMITS.keptCharacters ? [{ start, count, request: { began, ended, httpStatus, text } }] : [],
  );
}

function serverFor(source: LiveSource, target: Target): Target {
  if ('env' in source) return { ...target, env: { ...target.env, ...source.env } };
  if ('command' in source) return { shellLine: source.command, env: target.env, cwd: target.cwd };
  // The target's credentials go no further than its own origin.
  const sameOrigin = target.url !== undefined && new URL(target.url).origin === new URL(source.url).origin;
  const inherited = sameOrigin ? target : {};
  return { ...inherited, url: source.url, headers: source.headers ?? (sameOrigin ? target.headers : undefined) };
}
