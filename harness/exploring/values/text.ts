import { isAddress, isDangerousName } from '../../gate/user-only.js';
import { hasWords } from '../../inference/text/lines.js';
import { isTableRule } from '../../inference/text/shapes.js';
import { cellsOf, columnsIn } from '../../inference/text/text-items.js';
import { wordsOf } from '../../schema/names.js';
import { type SeenItem, type SeenValue, withParts } from './seen.js';

const MARK = /^\s*(?:#{1,6}\s+)?(?:[-*+•·–◦▪]\s+)?(?:\d+[.)]\s+)?/;
/** `id: q_41`, `Project key = ABC` and `<id>7<`. */
const PAIR =
  /(?:^|[(,;|[<]\s*|\s{2}|\s(?=\w+=)|\s(?=id:))([a-z][a-z_ ]{0,24}?)\s?[:=>]\s*["']?([^\s,;|()[\]<>"'][^,;|()[\]<>"]*?)["']?(?=$|\s*[,|()[\]<>]|\s*;(?:\s|$|\w+[:=])|\s+\w+=|\s[-–—]\s|\s{2})/gi;
/** `#12`, `[ABC-1]`, `(q_41)`, and a word with a digit in it that opens the line. */
const BARE_ID = /#(\d+)\b|[[(]([\w./-]*[\d_-][\w./-]*)[\])]|^([\w.-]*\d[\w.-]*)(?=[\s:]|$)/g;
const PATH = /(?<=^|\s)((?:\/|\.\/)?[\w.-]+(?:\/[\w.-]+)+\/?|\/[\w.-]+|[\w-]+\.[a-z]{1,4})(?=$|[\s,)])/;
const COUNT = /\b(\d+) ([a-z]{3,}s)\b/gi;
const DICT_ENTRY = /'(\w{1,60})': (?:'([^'\\]{1,300})'|(\d{1,20})(?=,|$))/g;
const MOST = { lines: 600, characters: 400 };

/** The items of a text: table rows, or lines with the labelled lines that follow them. */
export function itemsInText(text: string, noun: string): SeenItem[] {
  if (/^\s*\[?\{'/.test(text)) return itemsInDicts(text, noun);
  const all = text
    .split('\n', MOST.lines)
    .flatMap(oneNameEach)
    .map((line) =>
      line
        .slice(0, MOST.characters)
        .replace(/\*\*|`/g, '')
        .trimEnd(),
    );
  const columns = columnsIn(all);
  const lines = all.filter((line, n) => hasWords(line) && !isTableRule(all[n + 1]) && !line.endsWith(':'));
  const leadOf = (line: string): string | undefined => /^([a-z][a-z_ ]{0,24}):\s/i.exec(line.replace(MARK, ''))?.[1];
  const leads = lines.map(leadOf);
  const isLabel = (lead = ''): boolean =>
    leads.indexOf(lead) !== leads.lastIndexOf(lead) || /\b(id|name|key|slug|path|number)$/i.test(lead);
  const items: SeenItem[] = [];
  for (const [n, line] of lines.entries()) {
    const isRow = columns.length > 0 && line.trimStart().startsWith('|');
    const isField = !isRow && leads[n] !== undefined && isLabel(leads[n]);
    const values = isRow
      ? cellsOf(line).flatMap((cell, at) => labelled(columns[at] ?? '', cell))
      : valuesInLine(line, isField);
    const open = items.at(-1);
    const isRepeated = open?.values
      .filter(({ words }) => words.join() === values[0]?.words.join())
      .some((seen) => !seen.isContext);
    if (isField && open && !isRepeated) open.values.unshift(...values);
    else items.push({ noun, values: values.flatMap(withParts) });
  }
  return items;
}

/** `[{'schema': 'public', 'name': 'orders'}]`, as Python prints it. */
const itemsInDicts = (text: string, noun: string): SeenItem[] =>
  text.split('}', MOST.lines).map((dict) => ({
    noun,
    values: [...dict.matchAll(DICT_ENTRY)].flatMap(([, key = '', word, digits]) => labelled(key, word ?? digits ?? '')),
  }));

/** `Schemas in shop: public, sales` lists as much as a line for each would. A lone name needs a plural before it. */
function oneNameEach(line: string): string[] {
  const [, names] =
    /^(?:[A-Za-z]+ )?[A-Za-z]{3,}s(?: (?:in|of|for) [^:]{1,60}| \([^)]*\))?: ([\w./-]+(?:, [\w./-]+)*)$/.exec(
      line.slice(0, 5000),
    ) ?? [];
  const isList = names !== undefined && (names.includes(',') || / (in|of|for) /.test(line));
  return isList ? names.split(', ') : [line];
}

const labelled = (label: string, value: string): SeenValue[] =>
  value === '' || isDangerousName(label) || isAddress(value) ? [] : [{ words: wordsOf(label), value }];

/** What no label names is marked as context, so that it ranks below what one does. */
export function valuesInLine(marked: string, isField = false): SeenValue[] {
  const line = marked.replace(MARK, '');
  const pairs = [...line.matchAll(PAIR)].filter(({ index }) => isField || index > 0 || !line.includes(': '));
  const counts = [...line.matchAll(COUNT)].flatMap(([, amount = '', of = '']) => labelled(`${of} count`, amount));
  const named = [...pairs.flatMap(([, label = '', value = '']) => labelled(label, value.trim())), ...counts];
  if (isField) return named;
  const ids = [...line.matchAll(BARE_ID)].map((match) => match.slice(1).find(Boolean) ?? '');
  const [head = '', after = ''] = line.replace(/^\[\w+\]\s*/, '').split(/:\s|\s[-–—]\s|\s?[(|]|\s\[|\t|\s{2}/);
  const bare = [
    ...ids.flatMap((id) => labelled('id', id)),
    ...labelled('name', head.trim()),
    ...labelled('path', PATH.exec(line)?.[1] ?? ''),
    ...labelled('title', after.trim()),
  ];
  return [...named, ...bare.map((seen) => ({ ...seen, isContext: true, isUnlabelled: true }))];
}
