import { type ShownStatus, STATUS } from '../summary.js';
import { digits, escapeMarkup } from '../text.js';

/** Text that is already HTML. Anything else put into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((text, part, n) => text + render(values[n - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  return content === false || content === undefined ? '' : escapeMarkup(String(content));
}

/** A symbol and a word, so that no status rests on colour. */
export function badge(status: ShownStatus, word = STATUS[status].word): Markup {
  return html`<span class="badge ${status}"><b aria-hidden="true">${STATUS[status].symbol}</b> <span>${word}</span></span>`;
}

/** `pattern` has one group, so its matches are every second part. */
export function around(
  text: string,
  pattern: RegExp,
  match: (part: string) => Content,
  rest: (part: string) => Content = String,
): Content {
  return text.split(pattern).map((part, n) => (n % 2 === 1 ? match(part) : rest(part)));
}

/** A browser breaks a line after any hyphen, and a "--" at the end of a line means something else. */
export function withFlagsWhole(text: string): Content {
  return around(text, /(--[a-z-]{0,25})/, (flag) => html`<span class="flag">${flag}</span>`);
}

export const command = (line: string): Markup => html`<pre class="command">${withFlagsWhole(line)}</pre>`;

const NAMES_UNFOLDED = 8;

/** The first of `total` names. More than a few are folded away. */
export function nameList(names: string[], total = names.length): Content {
  const all = names.map((name, n) => html`${n > 0 && ', '}<code>${name}</code>`);
  if (names.length <= NAMES_UNFOLDED) return all;
  return html`<details><summary>${total > names.length ? 'The first' : 'All'} ${digits(names.length)} by name</summary>${all}</details>`;
}

export function table(headings: string[], rows: Content[][], kind = ''): Markup {
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table class="plain ${kind}"><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}
