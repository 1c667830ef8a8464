import type { Argument } from './arguments.js';

const WORD = String.raw`\p{L}[\p{L}\d_.=-]{0,30}`;
const QUOTED = new RegExp(String.raw`(?<=^|[\s(])(["'\x60])(${WORD})\1`, 'giu');
/** "One of open, closed or all", and "Comma-separated: public, private". */
const LISTED = new RegExp(String.raw`(?::|\(|\bone of|\beither) ?(${WORD}(?:(?:,? or |, ?| ?[|/] ?)${WORD})+)`, 'iu');
const SINGLE = new RegExp(
  String.raw`\b(?:special value|defaults? to|default:|default is) (${WORD})(?=$|[.,;)]| can| for| to)`,
  'iu',
);

/** The values that an argument's description names, where its schema has no enum. */
export function describedValues({ description: text = '' }: Argument): string[] {
  const values = [
    ...[...text.matchAll(QUOTED)].map(([, , value]) => value),
    ...(LISTED.exec(text)?.[1]?.split(/,? or |, ?| ?[|/] ?/) ?? []),
    SINGLE.exec(text)?.[1],
  ];
  const words = values.flatMap((value) => value?.replace(/\.$/, '') ?? []);
  return [...new Set(words)].filter((word) => !/^(etc|or|and)$/.test(word));
}
