import type { Progress } from '../harness/settings/options.js';
import { count, printable } from '../reports/text.js';

const QUIET_MS = 700;
const REFRESH_MS = 200;
const CLEAR_LINE = '\r\u001b[2K';

/** One line on a terminal, and only once a run has gone on for long enough to make someone wonder. */
export function showProgress(): { update?: (progress: Progress) => void; stop(): void } {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return { stop() {} };
  const began = performance.now();
  let latest: Progress | undefined;
  const timer = setInterval(() => {
    const elapsed = performance.now() - began;
    const doing = latest ? `${latest.list} · ${latest.check} · ${count(latest.requests, 'request')}` : 'Connecting';
    const line = printable(`${doing} · ${Math.floor(elapsed / 1000)} s`).slice(0, (stderr.columns || 80) - 1);
    if (elapsed > QUIET_MS) stderr.write(CLEAR_LINE + line);
  }, REFRESH_MS);
  return {
    update: (progress) => {
      latest = progress;
    },
    stop() {
      clearInterval(timer);
      stderr.write(CLEAR_LINE);
    },
  };
}
