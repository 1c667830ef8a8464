/** How one shell takes words as they are. */
export interface Shell {
  word(text: string): string;
  /** One word: the text, and then the value of a variable. */
  withVariable(text: string, name: string): string;
  line(words: string[]): string;
}

export const POSIX: Shell = {
  word: (text) => (/^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`),
  withVariable: (text, name) => `${text}"\${${name}:?}"`,
  line: (words) => words.join(' '),
};

/** Backslashes count double before a quote. Quotes do not stop a "%", so it is escaped outside them. */
const cmdQuoted = (text: string): string =>
  `"${text
    .replace(/(\\*)(["%]|$)/g, '$1$1$2')
    .replaceAll('"', '""')
    .replaceAll('%', '"^%"')}"`;

export const CMD: Shell = {
  ...POSIX,
  word: (text) => (/^[\w+:./\\-]+$/.test(text) ? text : cmdQuoted(text)),
  withVariable: (text, name) => `"${text}%${name}%"`,
};

/**
 * Its versions differ in how they pass quotes to a program, but all hand a line to cmd unchanged after "--%".
 * A typographic quote would end a word even there, so it is written as JSON's escape.
 */
export const POWERSHELL: Shell = {
  ...CMD,
  word: (text) => CMD.word(text.replace(/[\u201c-\u201e]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)),
  line: (words) => `cmd /c --% ${words.join(' ')}`,
};

/** The shell that started us. Git Bash sets MSYSTEM, and PowerShell adds the user's own modules to its path. */
export function usersShell(platform = process.platform, { MSYSTEM, PSModulePath, USERPROFILE } = process.env): Shell {
  if (platform !== 'win32' || MSYSTEM) return POSIX;
  return USERPROFILE && PSModulePath?.includes(USERPROFILE) ? POWERSHELL : CMD;
}

/** Whether the lines that we run, such as that of --start, go to cmd. */
export const runsLinesInCmd = (platform = process.platform, { MCP_PAGECHECK_SHELL } = process.env): boolean =>
  platform === 'win32' && /(^|[\\/])cmd(\.exe)?$/i.test(MCP_PAGECHECK_SHELL || 'cmd');

export const shellLine = (words: string[], isForCmd: boolean): string =>
  words.map(isForCmd ? cmdQuoted : POSIX.word).join(' ');

/** cmd pastes a `%NAME%` into the line before it reads the line. This is a name whose value it would read as a command. */
export function unsafeVariableIn(line: string, values: Record<string, string>): string | undefined {
  return [...line.matchAll(/%(\w+)(?=[%:])/g)].find(({ 1: name = '', index }) => {
    const isQuoted = line.slice(0, index).split('"').length % 2 === 0;
    return (isQuoted ? /["\r\n]/ : /["\r\n&|<>^()]/).test(values[name.toUpperCase()] ?? '');
  })?.[1];
}

/** A flag with its value, as the user would type it. */
export const flagFor = (flag: string, value: string): string => `${flag} ${usersShell().word(value)}`;
