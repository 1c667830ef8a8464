import { isAddress } from '../../gate/sensitive.js';
import type { Argument } from '../../schema/arguments.js';

const WORD = String.raw`[a-z][\w.=-]{0,30}`;
const QUOTED = new RegExp(String.raw`(?<=^|[\s(])(["'\x60])(${WORD})\1`, 'gi');
/** "One of open, closed or all", and "Comma-separated: public, private". */
const LISTED = new RegExp(String.raw`(?::|\(|\bone of|\beither) ?(${WORD}(?:(?:,? or |, ?| ?[|/] ?)${WORD})+)`, 'i');
const SINGLE = new RegExp(
  String.raw`\b(?:special value|defaults? to|default:|default is) (${WORD})(?=$|[.,;)]| can| for| to)`,
  'i',
);

/** The values that an argument's description names, where its schema has no enum. */
export function describedValues({ description = '' }: Argument): string[] {
  const text = description.slice(0, 1000);
  const values = [
    ...[...text.matchAll(QUOTED)].map(([, , value]) => value),
    ...(LISTED.exec(text)?.[1]?.split(/,? or |, ?| ?[|/] ?/) ?? []),
    SINGLE.exec(text)?.[1],
  ];
  const words = values.flatMap((value) => value?.replace(/\.$/, '') ?? []);
  // A word with a dot may be a host or a file.
  return [...new Set(words)].filter((word) => !word.includes('.') && !isAddress(word) && !/^(etc|or|and)$/.test(word));
}
