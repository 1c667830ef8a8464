const SECRET_NAME =
  /token|secret|passw|passphrase|credential|(api|access|private).?key|(^|[^a-z])(key|auth|authorization|bearer|jwt|pass|pat|sig|signature)$/i;

/** Keys of data, which paging tools take as arguments. */
const DATA_KEY =
  /(sort|order|group|primary|partition|range|cache|project|issue|space|start|next|last|page|public)Key$/i;

/** Whether a flag, variable or parameter is named as a credential is, in any case style. */
export function looksSecret(name: string): boolean {
  if (SECRET_NAME.test(name)) return true;
  return !DATA_KEY.test(name) && SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1-$2'));
}

/** Headers that describe a request. Their values are words that reports need. */
export const isPublicHeader = (name: string): boolean =>
  /^(mcp-protocol-version|accept(-encoding|-language)?|content-type|cache-control)$/i.test(name);

const spelled = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[^a-z\d]+/gi, ' ')
    .trim()
    .toLowerCase();

const OF_CURSOR =
  /\b(next|prev|previous|page|paging|pagination|cursor|continuation|continue|resume|sync|scroll|skip)\b/;
const OF_SECRET =
  /(secret|passw(or)?d|\bpwd|\bpass|passphrase|credential|cookie|authorization|\b(recovery|seed) (phrase|code)|mnemonic|connection string|(api|access|private|secret|ssh|signing|encryption|license) ?key|(access|api|auth|bearer|refresh|session|id|bot|secret) ?token)s?( (value|hash))?$/;

/** The name of a field or an argument that holds a secret. A cursor is none, whatever else its name says. */
export const isSecretName = (name: string): boolean => OF_SECRET.test(spelled(name)) && !isCursorName(name);

export const isCursorName = (name: string): boolean => OF_CURSOR.test(spelled(name));

/** Such as `list_access_keys` or `get_env`. Environments, in the plural, are places to deploy to. */
export const isNamedForSecrets = (tool: string): boolean =>
  /\b(secret|password|credential|cookie|token|(api|access|private|ssh) ?key)s?\b|\b(env|environ|environment|getenv|printenv)\b/.test(
    spelled(tool),
  );
