import { stringifyJson } from '../harness/common/json.js';
import type { ListReport, RunReport } from '../harness/report/report.js';
import { shorten } from './text.js';

const ARGUMENTS_SHOWN = 2;
const VALUE_LENGTH = 24;

export const kindOf = ({ template }: ListReport): string => (template === undefined ? 'tool' : 'template');

/** A method, or a tool or a template with its arguments in short. No two sets of arguments in a run share a name. */
export function listName(list: ListReport, run: Pick<RunReport, 'lists'>): string {
  const { method, tool } = list;
  if (tool === undefined) return method;
  const namesakes = run.lists.filter((other) => other.tool === tool);
  const short = shortArguments(list, namesakes);
  const alike = namesakes.filter((other) => shortArguments(other, namesakes) === short);
  const place = [...new Set(alike.map(({ args }) => JSON.stringify(args)))].indexOf(JSON.stringify(list.args));
  return `${kindOf(list)} ${tool}${short}${place > 0 ? ` #${place + 1}` : ''}`;
}

/** Those that tell the list from its namesakes come first. */
function shortArguments({ args = {} }: ListReport, namesakes: ListReport[]): string {
  const entries = Object.entries(args).map(([key, value]) => {
    const json = stringifyJson(value) ?? 'null';
    const isShared = namesakes.every((other) => stringifyJson(other.args?.[key]) === json);
    return { text: `${shorten(key, VALUE_LENGTH)}: ${shorten(json, VALUE_LENGTH)}`, isShared };
  });
  const shown = entries.sort((a, b) => Number(a.isShared) - Number(b.isShared)).slice(0, ARGUMENTS_SHOWN);
  const rest = entries.length > shown.length ? ', …' : '';
  return shown.length === 0 ? '' : ` {${shown.map(({ text }) => text).join(', ')}${rest}}`;
}
