import { isObject, stringsIn, valueAt } from '../../harness/common/json.js';
import type { Report } from '../../harness/report/report.js';
import { maskCredentials } from '../../harness/runner/commands.js';
import { collectSecrets } from '../../harness/secrets/collect.js';
import { isPublicHeader, looksSecret } from '../../harness/secrets/names.js';
import { MASK, Secrets } from '../../harness/secrets/secrets.js';
import type { Plan } from '../config/plan.js';

/** A header that is only a variable, after a scheme at most. */
const REFERENCE = /^(?:[A-Za-z]+ |[\w-]+=)?\$\{(?:env:)?\w+\}$/;
/** Of `--insert` and `--delete`. */
const PLACEHOLDER = /^\{[\w.]+\}$/;

export const showsMask = (value: unknown): boolean => stringsIn(value).some((text) => text.includes(MASK));

/** Knows what a report would mask, and puts `${VAR}` in its place. */
export class Concealer {
  readonly #secrets = new Secrets();
  /** What each variable stands for, so that two secrets never share one. */
  readonly #meanings = new Map<string, string>();

  constructor(
    { servers, options }: Plan,
    private readonly report: Report,
  ) {
    for (const server of servers) collectSecrets(this.#secrets, server, options);
    for (const [name, value] of Object.entries(options.arguments ?? {}))
      if (this.#isSecretArgument(name)) this.#secrets.add(...stringsIn(value));
  }

  /** The variables that the file now needs. */
  get variables(): string[] {
    return [...this.#meanings.keys()];
  }

  holdsSecret(value: unknown, name = ''): boolean {
    if (Array.isArray(value)) return value.some((each) => this.holdsSecret(each, name));
    if (isObject(value)) return Object.entries(value).some(([key, each]) => this.holdsSecret(each, key));
    if (typeof value !== 'string' || PLACEHOLDER.test(value) || REFERENCE.test(value)) return false;
    return looksSecret(name) || this.#masked(value) !== value;
  }

  header(name: string, value: string, prefix = ''): string {
    return isPublicHeader(name) || REFERENCE.test(value) ? value : this.#reference(prefix + name, value);
  }

  variable(name: string, value: string, prefix = ''): string {
    return this.holdsSecret(value, name) ? this.#reference(prefix + name, value) : value;
  }

  /** `name` is `NAME` or `TOOL.NAME`. */
  argument(name: string, value: unknown): unknown {
    // For an object, the flag's text is JSON, whose keys may be the names of secrets.
    const isSecret = this.#isSecretArgument(name) || this.holdsSecret(value);
    return isSecret ? this.#reference(name, String(value)) : value;
  }

  /** A URL, or a word of a command after the word `before`. Only its secret parts are replaced. */
  word(text: string, before = ''): string {
    if (/^--?[\w-]+$/.test(before) && looksSecret(before) && !text.startsWith('-'))
      return this.#reference(before, text);
    const masked = this.#masked(text);
    if (masked === text) return text;
    if (text.includes(MASK)) return this.#reference('SECRET', text);
    return masked.replaceAll(MASK, (_, at: number) => {
      const name = /([\w-]+)["']?\s*[=:]\s*["']?$/.exec(masked.slice(0, at))?.[1];
      return this.#reference(masked[at + MASK.length] === '@' ? 'URL_PASSWORD' : (name ?? 'SECRET'), `${at} ${text}`);
    });
  }

  /** The run masks more than we can foresee, such as a value in the form of a well-known key. */
  #isSecretArgument(key: string): boolean {
    const name = key.split('.').at(-1) as string;
    const lists = this.report.runs.flatMap((run) => run.lists);
    return looksSecret(name) || lists.some(({ args }) => showsMask(valueAt(args, name)));
  }

  #masked(text: string): string {
    return maskCredentials(this.#secrets.mask(text));
  }

  #reference(hint: string, meaning: string): string {
    const stem = hint.replace(/^-+/, '').toUpperCase().replace(/\W/g, '_').replace(/^\d/, '_$&');
    let name = stem;
    for (let n = 2; (this.#meanings.get(name) ?? meaning) !== meaning; n++) name = `${stem}_${n}`;
    this.#meanings.set(name, meaning);
    return `\${${name}}`;
  }
}
