/** Bounds that keep a broken server or file from exhausting us. docs/limits.md explains each. */
export const LIMITS = {
  messageBytes: 64 * 2 ** 20,
  nesting: 500,
  walkItems: 3_000_000,
  walkCharacters: 256 * 2 ** 20,
  baselineBytes: 400 * 2 ** 20,
  settingsBytes: 16 * 2 ** 20,
  reportBytes: 64 * 2 ** 20,
  restarts: 100,
  cursorAgeSeconds: 86_400,
  inserts: 300,
  insertsThatStay: 4,
  throttleWaitMs: 120_000,
  validationMs: 2000,
  evidenceCharacters: 1600,
  keptCharacters: 2 ** 20,
  keptToolCharacters: 16 * 2 ** 20,
  sharedIdentities: 100_000,
  namesakes: 100_000,
  differences: 10_000,
  notices: 10_000,
} as const;

/** The TypeScript SDK 2 client follows so many pages. A walk keeps the last of them as proof. */
export const CLIENT_PAGE_CAP = 64;

export const mebibytes = (bytes: number): string => `${bytes / 2 ** 20} MiB`;
