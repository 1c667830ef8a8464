// A sound 2026-07-28 stdio server that takes one request at a time, so a subscription blocks it for good.
import { onRequest, send } from './plain.mjs';

const HINTS = { resultType: 'complete', ttlMs: 0, cacheScope: 'public' };
const ABOUT = { supportedVersions: ['2026-07-28'], capabilities: { prompts: { listChanged: true } } };
let isBlocked = false;

onRequest(({ jsonrpc, id, result, error }, { method }) => {
  isBlocked ||= method === 'subscriptions/listen';
  if (isBlocked) return;
  const answer = method === 'server/discover' ? ABOUT : result;
  send(answer ? { jsonrpc, id, result: { ...HINTS, ...answer } } : { jsonrpc, id, error });
});
