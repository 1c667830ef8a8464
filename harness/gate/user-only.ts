// What only the user may choose. These signs take calls away, and the lack of one allows nothing.

import { type Argument, LONGEST_READ, wordsIn } from '../schema/arguments.js';
import { wordsOf } from '../schema/names.js';

const ADDRESS =
  'url|uri|href|link|host|hostname|domain|endpoint|ip|address|addr|origin|webhook|proxy|port|dsn|email|website|nameserver|broker|conninfo';
const SECRET = 'secret|password|passwd|passphrase|token|credential|auth|authorization|apikey|cookie|jwt|bearer|otp';
const PROGRAM =
  'command|cmd|script|shell|sql|statement|stmt|expression|expr|javascript|js|eval|argv|cypher|jql|kql|clause|jq|xpath';
const DANGEROUS_WORD = new RegExp(`^(${ADDRESS}|${SECRET}|${PROGRAM})$`);
const DANGEROUS_NAME =
  /^(code|sourcecode|server|remote|registry|conn|program|function|where|arg|connectionstring)$|(api|access|private|ssh)key$/;
const DANGEROUS_FORMAT = /^(uri|url|iri|hostname|idn-|ipv[46]|email|password)/;
const LANGUAGE = String.raw`\w*SQL|SQLite|JQL|CQL|KQL|SOQL|GraphQL|PromQL|LogQL|SPARQL|Cypher|JavaScript|Python|bash|shell|(?:Go|Jinja2?|Handlebars) template|WHERE (?:clause|keyword|condition)`;
const DESCRIBED_PROGRAM = new RegExp(
  String.raw`\b(${LANGUAGE})\b|\b(code|command|statement|script|expression|query) to (be )?(run|execut|evaluat)`,
  'i',
);
/** The description's subject, as in "The URL to fetch", and not a mention, as in "The id, as seen in the URL". */
const DESCRIBED_ADDRESS =
  /^(\w+ ){0,3}(?<!\b(or|in|from) (the )?)(URL|URI|host ?name|host|web ?site|password|secret|API key|community string)\b|\bto (connect to|crawl|ping)\b/i;
const ADDRESS_AS_EXAMPLE = /(\be\.g\.|example|such as|like)\W{1,4}(\w+:\/\/|([\w-]+\.)+(com|org|net|io|dev)\b)/i;
const REACHES_OUT = /\b(hosts?|URLs?|servers?|web ?(sites?|pages?)|RSS|SSH|download|crawl)\b/i;

/** Whether a value under this name would be an address, a secret or a program. `link_id` is only an id. */
export function isDangerousName(name: string): boolean {
  const words = wordsOf(name);
  const subject = words.at(-1) ?? '';
  if (/^(id|type|kind|count|status)$/.test(subject)) return false;
  return words.some((word) => DANGEROUS_WORD.test(word)) || DANGEROUS_NAME.test(words.join(''));
}

/** Only the user may choose a URL, a host, a secret, a shell line or code. A choice that the schema lists is none of them. */
export function isForUserAlone(argument: Argument): boolean {
  const { path, format = '', description = '', choices, types } = argument;
  if (choices || types.join() === 'boolean') return false;
  const isId = /^(id|key|slug|number)$/.test(wordsIn(argument).at(-1) ?? '');
  const isDescribedSo =
    DESCRIBED_PROGRAM.test(description) ||
    DESCRIBED_ADDRESS.test(description) ||
    (!isId && ADDRESS_AS_EXAMPLE.test(description));
  return isDangerousName(path.at(-1) ?? '') || DANGEROUS_FORMAT.test(format) || isDescribedSo || isImplied(argument);
}

/** A vague name is what the tool says that it works on: the `query` of "Run a SQL statement", the `target` of "Ping a host". */
function isImplied({ name, description = '', toolDescription = '' }: Argument): boolean {
  const [summary = ''] = toolDescription.slice(0, LONGEST_READ.argument).split(/\.\s|\n/, 1);
  if (
    /^(query|q|input|text|source|filter)$/.test(name) &&
    !/search|keyword|word/i.test(description) &&
    DESCRIBED_PROGRAM.test(summary)
  )
    return true;
  return (
    /^(target|source|destination|dest|location|site|feed|instance|peer|node)$/.test(name) && REACHES_OUT.test(summary)
  );
}

const HOST = String.raw`[\w-]\.(com|org|net|io|dev|app|ai|co|edu|gov|info|cloud|social|internal|local|lan|corp|example|test)`;
const HOST_VALUE = new RegExp(String.raw`^[\w.-]*(${HOST}(:\d+)?(/|$)|\.[a-z]\w*:\d{2,5}$)`, 'i');

/** Whatever argument it went into, a server might connect to it. */
export const isAddress = (value: unknown): boolean =>
  typeof value === 'string' &&
  (/:\/\/|^\/\/|^\\\\|^www\.|^localhost\b|^\d{1,3}(\.\d{1,3}){3}\b/i.test(value) || HOST_VALUE.test(value));
