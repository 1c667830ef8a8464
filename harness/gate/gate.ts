import { ServerError } from '../common/errors.js';
import type { JsonObject } from '../common/json.js';
import { canonicalJson, isObject, stringifyJson, stringsIn, valueAt } from '../common/json.js';
import { quote } from '../common/text.js';
import type { Argument } from '../schema/arguments.js';
import { dotted } from '../schema/names.js';
import type { ArgumentValues, Tool } from '../schema/tool.js';
import { argumentAt } from '../schema/tool.js';
import type { Secrets } from '../secrets/secrets.js';
import type { Consent } from './consent.js';
import { isCalled } from './consent.js';
import type { Source } from './value-rules.js';
import { mayGet, mayPageBy } from './value-rules.js';

/** A tool as the server lists it now, and whether it may be called. */
export interface ListedTool {
  tool: Tool;
  consent: Consent;
}

/** The paging arguments of one call. In a trial, that they page is only a guess. */
export interface PagingUse {
  values: ArgumentValues;
  isTrial: boolean;
}

/** A call was not sent, since nothing allows it. */
export class NotAllowed extends ServerError {}

/** The tool could be called when the run began, and the server has changed it since. */
export class ConsentWithdrawn extends NotAllowed {}

/** Every call that the suite chooses passes here. It knows the tool, and where each value came from. */
export class Gate {
  readonly #sources = new Map<string, Source>();
  #roster: Promise<Map<string, ListedTool>> | undefined;

  constructor(
    private readonly readRoster: () => Promise<Map<string, ListedTool>>,
    private readonly secrets: Secrets,
  ) {}

  get roster(): Promise<Map<string, ListedTool>> {
    this.#roster ??= this.readRoster();
    return this.#roster;
  }

  /** The server says that its tools have changed, so consent is read anew before the next call. */
  forgetRoster(): void {
    this.#roster = undefined;
  }

  /** Whether a value from a result may go into the argument. Only a value that was admitted here passes later. */
  admit(tool: Tool, argument: Argument, value: unknown, source: Source): boolean {
    const isFit = mayGet(tool, argument, value, source) && !stringsIn(value).some((text) => this.secrets.holds(text));
    if (isFit) this.#sources.set(keyOf(tool, argument, value), source);
    return isFit;
  }

  /** Throws unless the tool may be called, and each argument may get its value. */
  async pass(tool: Tool, args: JsonObject, paging: PagingUse): Promise<void> {
    const roster = await this.roster;
    for (const name of [tool.name, tool.nextTool?.name].filter((each) => each !== undefined)) {
      const consent = roster.get(name)?.consent;
      if (!consent || !isCalled(consent))
        throw new ConsentWithdrawn(`The tool ${name} changed during the run. ${consent?.reason ?? 'It is gone.'}`);
    }
    const current = { ...tool, definition: roster.get(tool.name)?.tool.definition };
    const refused = Object.keys(args).find((key) => !this.#allows(current, [key], args[key], paging));
    if (refused) throw new NotAllowed(`No rule lets us choose that value for ${quote(refused)} of ${tool.name}.`);
  }

  #allows(tool: Tool, path: string[], value: unknown, paging: PagingUse): boolean {
    if (value === undefined || isUsersValue(tool, path, value)) return true;
    const argument = argumentAt(tool, path);
    const pages = paging.values.some(([slot]) => dotted(slot) === dotted(path));
    if (pages && !paging.isTrial) return true;
    const isOwnStart = tool.fallbacks.some(([slot, start]) => dotted(slot) === dotted(path) && start === value);
    if (pages && !isOwnStart) return !argument || this.#mayTry(tool, argument, value);
    if (isObject(value) && (!argument || argument.isNeeded || holdsPaging(tool, path, paging)))
      return Object.keys(value).every((key) => this.#allows(tool, [...path, key], value[key], paging));
    if (!argument) return false;
    return isOwnStart || mayGet(tool, argument, value, this.#sources.get(keyOf(tool, argument, value)));
  }

  #mayTry(tool: Tool, argument: Argument, value: unknown): boolean {
    return mayPageBy(tool, argument, value) && !stringsIn(value).some((text) => this.secrets.isSurelyOne(text));
  }
}

const keyOf = (tool: Tool, { path }: Argument, value: unknown): string => stringifyJson([tool.name, path, value]);

const isUsersValue = ({ usersArgs }: Tool, path: string[], value: unknown): boolean =>
  usersArgs.some((args) => canonicalJson(valueAt(args, ...path)) === canonicalJson(value));

/** An optional object is sent only for the paging arguments in it, or for the user's. */
const holdsPaging = (tool: Tool, path: string[], { values }: PagingUse): boolean =>
  [...values, ...tool.fallbacks].some(([slot]) => path.every((key, n) => slot[n] === key)) ||
  tool.usersArgs.some((args) => valueAt(args, ...path) !== undefined);
