import { valueAt } from '../../harness/common/json.js';
import type { History } from '../../harness/history/history.js';
import { CannotJudge, skip } from '../../harness/runner/check.js';

export type Form = 'content' | 'structuredContent';

interface Host {
  name: string;
  /** What it shows the model of a result that has both. */
  prefers: Form;
  /** Beyond so many characters, it does this to a result. */
  most: number;
  beyond: string;
}

/** From their sources and docs. docs/correct-pager.md has the same table. */
const HOSTS: Host[] = [
  { name: 'Claude Code', prefers: 'structuredContent', most: 50_000, beyond: 'shows only a preview' },
  { name: 'Codex', prefers: 'structuredContent', most: 40_000, beyond: 'cuts out the middle' },
  { name: 'VS Code', prefers: 'structuredContent', most: 8192, beyond: 'moves it to a file' },
  { name: 'Gemini CLI', prefers: 'content', most: 40_000, beyond: 'cuts out the middle' },
];

/** The hosts that show this form. Where a result has no `structuredContent`, all show its `content`. */
export const hostsShowing = (form: Form, hasBoth: boolean): Host[] =>
  HOSTS.filter(({ prefers }) => (hasBoth ? prefers : 'content') === form);

/** Ends the judging of a list whose replies no host shows to a model as those of a tool. */
export function needHost({ list: { method, tool } }: History): void {
  if (method !== 'tools/call')
    throw new CannotJudge(skip('A resource reaches a model in other ways than the result of a tool.'));
  const visibility = valueAt(tool?.definition, '_meta', 'ui', 'visibility');
  if (Array.isArray(visibility) && !visibility.includes('model'))
    throw new CannotJudge(skip('The tool is for an app alone, so no model sees it.'));
}
