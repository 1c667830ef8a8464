import { bookshop } from '../../fixtures/bookshop.js';
import { parseJson, stringifyJson } from '../../harness/common/json.js';
import { checkEndpoint } from '../../harness/runner/check-target.js';
import { Commands } from '../../harness/runner/commands.js';
import { judgeTarget } from '../../harness/runner/suite.js';
import { selectChecks } from '../../harness/runner/validate.js';
import { Secrets } from '../../harness/secrets/secrets.js';
import { withDefaults } from '../../harness/settings/settings.js';
import { timedOut } from '../../harness/wire/transports/channel.js';
import { Inbox } from '../../harness/wire/transports/inbox.js';
import { parseMessages } from '../../harness/wire/transports/messages.js';
import { CHECKS } from '../../suites/index.js';

/** A handler throws these to end its "process", or to leave a request unanswered. */
export const CRASH = Symbol('crash');
export const SILENCE = Symbol('silence');

export function invalid(message = 'Invalid cursor', code = -32602): never {
  throw Object.assign(new Error(message), { code });
}

/**
 * Runs the real suite on a server without a process. `start(notify)` is called for each "process", and
 * gives its handlers by method. `peer` does the same for a second caller or a replica.
 */
export async function checkInMemory(
  start,
  { era = 'legacy', baseline = undefined, peer = undefined, listChanged = false, isHttp = false, ...options } = {},
) {
  const settings = withDefaults({ seed: 1, protocol: era === 'modern' ? '2026-07-28' : '2025-11-25', ...options });
  const context = { inbox: new Inbox(), secrets: new Secrets(), settings };
  const endpointOf = (begin) => ({
    exclusive: !isHttp,
    restartable: !isHttp,
    open: async () =>
      channelTo(
        begin((topic) => context.inbox.receive(`notifications/${topic}/list_changed`, undefined)),
        era,
        listChanged,
      ),
  });
  const result = await checkEndpoint(
    endpointOf(start),
    { checks: selectChecks(CHECKS, settings), label: 'memory', baseline, endpointOf: async () => endpointOf(peer) },
    context,
  );
  const commands = new Commands({ command: 'memory' }, settings, { program: ['mcp-pagecheck'] }, context.secrets);
  const { runs, errors } = judgeTarget(result, 'memory', commands);
  const lists = runs.flatMap((run) => run.lists);
  const results = lists.flatMap((list) => list.checks);
  return {
    lists,
    coverage: runs.flatMap((run) => run.coverage ?? []),
    notes: runs.flatMap((run) => run.notes),
    errors: errors.map(({ message }) => message),
    findings: findingsIn(results.filter((result) => !isOfReach(result))),
    reach: findingsIn(results.filter(isOfReach)),
    result: (id) =>
      results.find((each) => each.id === id && each.status !== 'pass' && each.status !== 'skip') ??
      results.find((each) => each.id === id),
  };
}

/** Most tools in these tests are as bare as their point allows, so what hosts would show of them is kept apart. */
const isOfReach = ({ id, status }) => status === 'warn' && /^(tool\/cut|host\/)/.test(id);

/** Everything but passes and skips, as `{ 'walk/terminates': 'fail' }`. */
export function findingsIn(results) {
  return Object.fromEntries(
    results.filter(({ status }) => status !== 'pass' && status !== 'skip').map(({ id, status }) => [id, status]),
  );
}

export const shopInMemory = (shopOptions, options = {}) => checkInMemory(() => bookshop(shopOptions).handlers, options);

function channelTo(handlers, era, listChanged) {
  const capabilities = Object.fromEntries(
    Object.keys(handlers).map((method) => [method.split('/')[0], { list: {}, listChanged }]),
  );
  const hints = era === 'modern' && { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
  const all = {
    initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities }),
    'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }),
    ...handlers,
  };
  const lost = { kind: 'down', message: 'exited with code 1' };
  const channel = {
    transport: 'stdio',
    ended: false,
    listening: true,
    async request({ id, method, params }, timeoutMs) {
      if (channel.ended) return lost;
      let body: object;
      try {
        const handler = all[method] ?? (() => invalid('Method not found', -32601));
        body = { result: { ...hints, ...(await handler(params && parseJson(stringifyJson(params)))) } };
      } catch (error) {
        if (error === SILENCE) return timedOut(timeoutMs);
        if (error === CRASH) channel.ended = true;
        body = {
          error: {
            code: typeof error.code === 'number' ? error.code : -32603,
            message: error.message,
            data: error.data,
          },
        };
      }
      return channel.ended ? lost : parseMessages(stringifyJson({ jsonrpc: '2.0', id, ...body }))[0].reply;
    },
    notify: async () => {},
    listen() {},
    close: async () => {},
  };
  return channel;
}
