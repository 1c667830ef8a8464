import type { JsonObject } from '../../common/json.js';
import { PATH_WORD } from '../../gate/argument-kinds.js';
import type { Gate } from '../../gate/gate.js';
import type { Source } from '../../gate/value-rules.js';
import { mayGet } from '../../gate/value-rules.js';
import type { ToolResult } from '../../inference/result.js';
import type { Argument } from '../../schema/arguments.js';
import type { Tool } from '../../schema/tool.js';
import { isNamedForSecrets } from '../../secrets/names.js';
import { fitOf, isStampOfThing, type Need, nameOf } from './matching.js';
import { itemsInJson, nounOf, type SeenItem, type SeenValue, valuesIn } from './seen.js';
import { itemsInText } from './text.js';

/** One field of the items that one tool gives. */
export interface Column extends Omit<SeenValue, 'value'> {
  source: string;
  noun: string;
  cells: { value: SeenValue['value']; item: SeenItem }[];
}

const MOST = { cells: 400, words: 2000 };
const FILLER =
  /^(the|and|for|with|from|that|this|are|was|not|has|have|you|all|use|more|page|found|result|results|next|call|pass|cursor|offset)$/;

/** The values that the server's tools have given, to be the arguments of others. */
export class ValuePool {
  readonly #columns = new Map<string, Column>();
  /** By the first letters of what they name, so that finding a value does not slow down as tools are added. */
  readonly #bySubject = new Map<string, Column[]>();
  readonly #words = new Map<string, Map<string, number>>();

  constructor(
    private readonly gate: Gate,
    private readonly isSecret: (text: string) => boolean,
    readonly seed: number,
  ) {}

  /** Whether the gate lets the value go into the argument. One with no `source` is the schema's or our own. */
  mayGo(tool: Tool, argument: Argument, value: unknown, source?: Source): boolean {
    return (
      value !== undefined &&
      (mayGet(tool, argument, value) || (source !== undefined && this.gate.admit(tool, argument, value, source)))
    );
  }

  /** The call's own arguments go with each item, so that a queue is sent with its workspace. */
  add({ name: source, usersArgs }: Tool, args: JsonObject, { data, prose }: ToolResult): void {
    if (isNamedForSecrets(source)) return;
    const noun = nounOf(source);
    const context = valuesIn(args).map((seen) => ({ ...seen, isContext: true }));
    // An id that one tool has taken may go to the same argument of another. The user's values stay with their tool.
    const taken = context.filter(
      ({ words, value }) =>
        words.length > 1 && words.at(-1) === 'id' && !valuesIn(usersArgs).some((own) => own.value === value),
    );
    const inText = itemsInText(prose, noun).map((item) => ({ ...item, isListed: prose.trim().includes('\n') }));
    for (const found of [...itemsInJson(data, noun), ...inText, { noun, values: taken }]) {
      const own = this.withoutSecrets(found.values);
      const item = { ...found, values: [...own, ...context] };
      for (const seen of own) {
        const { cells } = this.#columnFor(source, item.noun, seen);
        // The first and the last of a list are the likeliest to be large.
        if (cells.push({ value: seen.value, item }) > MOST.cells) cells.splice(MOST.cells >> 1, 1);
        if (typeof seen.value === 'string') for (const owner of ['', source]) this.#countWords(owner, seen.value);
      }
    }
  }

  withoutSecrets(values: SeenValue[]): SeenValue[] {
    return values.filter(({ value }) => typeof value !== 'string' || !this.isSecret(value));
  }

  /** The columns that fit, the best first. */
  columnsFor(need: Need): { column: Column; fit: number }[] {
    const pointedAt = (need.argument.description?.match(/\b\w+[_-]\w+\b/g) ?? []).map(nounOf);
    const subjects = [
      need.subject,
      need.kind,
      ...need.told,
      ...pointedAt,
      isStampOfThing(need.argument) ? 'ts' : undefined,
    ].map(keyOf);
    const near = new Set(subjects.flatMap((key) => this.#bySubject.get(key) ?? []));
    const fitted = [...near].map((column) => ({ column, fit: fitOf(need, column, column.noun, column.source) }));
    return fitted.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit);
  }

  /** The commonest words in the results of one tool, or else of all. */
  wordsOf(source = ''): string[] {
    return [...(this.#words.get(source) ?? [])].sort(([, a], [, b]) => b - a).map(([word]) => word);
  }

  #columnFor(source: string, noun: string, { words, isContext, isUnlabelled }: SeenValue): Column {
    const key = [source, noun, words, isContext].join(' ');
    const known = this.#columns.get(key);
    if (known) return known;
    const column = { source, noun, words, isContext, isUnlabelled, cells: [] };
    this.#columns.set(key, column);
    const { subject, kind } = nameOf(words);
    for (const each of new Set(
      [
        subject ?? noun,
        kind === 'path' || PATH_WORD.test(subject ?? noun)
          ? 'path'
          : /^(ts|timestamp)$/.test(kind ?? '') || isUnlabelled
            ? 'ts'
            : undefined,
      ]
        .filter(Boolean)
        .map(keyOf),
    ))
      this.#bySubject.set(each, [...(this.#bySubject.get(each) ?? []), column]);
    return column;
  }

  #countWords(owner: string, text: string): void {
    const counts = this.#words.get(owner) ?? new Map<string, number>();
    this.#words.set(owner, counts);
    for (const word of wordsInProse(text))
      if (counts.has(word) || counts.size < MOST.words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
}

const keyOf = (word = ''): string => word.slice(0, 3);

/** Only a text of several words is one that a search looks in. */
export const wordsInProse = (text: string): string[] =>
  text.includes(' ')
    ? [...new Set(text.match(/(?<![\w./@-])\p{L}{3,20}(?![\w/@-])/gu))].filter(
        (word) => !FILLER.test(word.toLowerCase()),
      )
    : [];
