import { UsageError } from '../harness/common/errors.js';

/** cmd passes single quotes on as text, and splits what stands between them. The errors that follow would not say so. */
export function refuseSingleQuotes(argv: string[], platform = process.platform, { MSYSTEM } = process.env): void {
  if (platform !== 'win32' || MSYSTEM) return;
  const divider = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const isQuoted = argv.some((word, at) => {
    const rest = /^(?:--[\w-]+=)?'(.*)$/s.exec(word)?.[1];
    if (rest === undefined) return false;
    // A whole word in quotes may be meant so by the server's command.
    if (rest.includes("'")) return at < divider && rest.endsWith("'");
    return argv.slice(at + 1).some((later) => later.endsWith("'"));
  });
  if (isQuoted)
    throw new UsageError(
      'An argument stands in single quotes, which cmd does not take for quoting. Use double quotes, and double those inside, as in --tool-args "{""query"":""a""}".',
    );
}
