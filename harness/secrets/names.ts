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
