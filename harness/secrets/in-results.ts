import { isObject, nestsDeeperThan, parseJson } from '../common/json.js';
import { LIMITS } from '../common/limits.js';
import { isCursorName, isSecretName } from './names.js';

/** The forms of well-known kinds of key: GitHub, GitLab, Slack, Stripe and the like, AWS, Google, npm, and PEM. */
const KNOWN_KEY =
  /\b(?:gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}|[sr]k[-_](?:live_|test_)?(?=[\w-]*\d)[\w-]{20,}|whsec_\w{16,}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|(?:npm|hf)_[A-Za-z\d]{30,})|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+/g;
/** A signed token may be a credential or a cursor. */
const SIGNED_TOKEN = /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g;
const PASSWORD_IN_URL = /:\/\/[^/\s:@]{0,100}:([^/\s@]{1,200})@/g;
/** `password: abc`, `API_KEY=abc`, `'secret': 'abc'` and `<token>abc<`. */
const LABELLED = /\b(?=((?:\w{1,20} )?[\w-]{1,40})["'*]*(?:\s?[:=]\**\s?|>)(?:"([^"\n]+)"|'([^'\n]+)'|([^\s<,;)]+)))/g;
const MAY_HOLD_ONE =
  /secret|pass|pwd|credential|cookie|authoriz|token|key|phrase|mnemonic|recovery|connection.?string/i;
/** Under the name `token`, anything shorter is a word or a symbol. */
const SHORTEST_TOKEN = 16;

/** One that is not sure may yet turn out to be a cursor. */
export interface FoundSecret {
  value: string;
  isSure: boolean;
}

/** The values in a result that stand under a secret's name, or have the form of a key. */
export function secretsIn(result: unknown, isOfSecrets = false, name = ''): FoundSecret[] {
  if (typeof result === 'string')
    return [...underName(name, result, isOfSecrets), ...inText(result, isOfSecrets, name)];
  if (Array.isArray(result)) return result.flatMap((each) => secretsIn(each, isOfSecrets, name));
  if (!isObject(result)) return [];
  // In `{ "name": "DB_PASSWORD", "value": … }`, another field has the name.
  const label = [result.name, result.key, name].find((each) => typeof each === 'string' && isSecretName(each));
  return Object.entries(result).flatMap(([key, value]) =>
    secretsIn(value, isOfSecrets, key === 'value' ? String(label ?? key) : key),
  );
}

function underName(name: string, value: string, isOfSecrets: boolean): FoundSecret[] {
  if (isOfSecrets && /^value$/i.test(name)) return [{ value, isSure: true }];
  if (!MAY_HOLD_ONE.test(name) || isCursorName(name)) return [];
  if (isSecretName(name)) return [{ value, isSure: true }];
  return /token$/i.test(name) && value.length >= SHORTEST_TOKEN ? [{ value, isSure: false }] : [];
}

function inText(text: string, isOfSecrets: boolean, name: string): FoundSecret[] {
  if (text.length < SHORTEST_TOKEN / 2 || isCursorName(name)) return [];
  const found = (pattern: RegExp, isSure: boolean): FoundSecret[] =>
    [...text.matchAll(pattern)].map(([whole, part]) => ({ value: part ?? whole, isSure }));
  const byForm = (): FoundSecret[] => [
    ...found(KNOWN_KEY, true),
    ...found(PASSWORD_IN_URL, true),
    ...found(SIGNED_TOKEN, false),
  ];
  if (!isOfSecrets && !MAY_HOLD_ONE.test(text)) return byForm();
  const json = parseJson(text);
  if (typeof json === 'object' && !nestsDeeperThan(json, LIMITS.nesting)) return secretsIn(json, isOfSecrets);
  const labelled = [...text.matchAll(LABELLED)].flatMap(([, label = '', double, single, bare = '']) =>
    // After "password:" in a sentence, a short plain word is the rest of that sentence.
    /^[A-Za-z][a-z]{0,6}\.?$/.test(bare) ? [] : underName(label, double ?? single ?? bare, isOfSecrets),
  );
  return [...byForm(), ...labelled, ...inTable(text, isOfSecrets)];
}

function inTable(text: string, isOfSecrets: boolean): FoundSecret[] {
  const [head = [], ...rows] = (text.match(/^\|.*/gm) ?? []).map((row) => row.split('|').map((cell) => cell.trim()));
  return rows.flatMap((cells) =>
    cells.flatMap((cell, n) => (/\w/.test(cell) ? underName(head[n] ?? '', cell, isOfSecrets) : [])),
  );
}
