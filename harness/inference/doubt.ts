import { ServerError } from '../common/errors.js';
import { usersShell } from '../common/shells.js';
import type { Failure } from '../paging/paged-list.js';
import type { ToolPaging } from '../settings/options.js';
import type { Layout } from './model.js';
import { excerptOf, type ToolResult } from './result.js';

/** Why a tool has no model. It is never a finding, and never a pass. */
export class Doubt extends ServerError {
  constructor(
    readonly about: 'paging' | 'empty result' | 'first call',
    message: string,
    detail?: string,
    /** What became of the first call. */
    readonly failure?: Failure,
  ) {
    super(message, detail);
  }
}

export type Setting = [key: keyof ToolPaging, value: string];

const flagsFor = (settings: Setting[]): string =>
  settings.map(([key, value]) => `--tool-paging ${usersShell().word(`${key}=${value}`)}`).join(' or ');

/** We never guess silently: the user is told which setting decides the matter. */
export function undecided(tool: string, doubt: string, settings: Setting[], sample?: ToolResult): Doubt {
  const advice = settings.length > 0 ? ` Give ${flagsFor(settings)}.` : '';
  return new Doubt('paging', `Cannot tell how the tool ${tool} pages: ${doubt}.${advice}`, sample && excerptOf(sample));
}

export function notUnderstood(tool: string, cause: string, sample: ToolResult): Doubt {
  const settings = [
    sample.data !== undefined && '--tool-paging items=PATH',
    sample.text.trim() !== '' && '--tool-paging item=REGEX',
  ].filter(Boolean);
  const advice =
    settings.length > 0 ? `If it is a list, give ${settings.join(' or ')}.` : 'It has no text and no JSON.';
  return new Doubt('paging', `The result of ${tool} was not understood: ${cause}. ${advice}`, excerptOf(sample));
}

export function emptyResult(tool: string, sample: ToolResult, state = 'is empty'): Doubt {
  const advice = 'Give it data, or --tool-args that match some.';
  const message = `The result of ${tool} ${state}, so it shows nothing about paging. ${advice}`;
  return new Doubt('empty result', message, excerptOf(sample));
}

export function unlessDoubt(error: unknown): undefined {
  if (!(error instanceof Doubt)) throw error;
}

export interface FoundLayout {
  layout: Layout;
  /** Nothing bears the layout out, so it serves only to find the position. A later page may settle this. */
  doubt?: Doubt;
}
