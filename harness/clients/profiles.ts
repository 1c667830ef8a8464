import { CLIENT_PAGE_CAP } from '../common/limits.js';

/** How one client pages a list. docs/clients.md says which were run, and which were only read from their source. */
export interface ClientProfile {
  name: string;
  /** The lists whose cursors it follows by itself. With any other, its caller gets one page. */
  follows: 'all' | readonly string[];
  /** It throws rather than ask for more pages than this. */
  cap?: number;
  /** It validates results with the TypeScript SDK's schemas, and throws on `nextCursor: null`. */
  validates?: boolean;
  /** In 2026-07-28 it throws on a page without a valid `resultType`, `ttlMs` and `cacheScope`. */
  needsCacheHints?: boolean;
  endsOnEmptyCursor?: boolean;
  /** It stops silently when a page and its cursor both repeat the one before. */
  stopsOnRepeatedPage?: boolean;
}

export const TYPESCRIPT_1: ClientProfile = { name: 'TypeScript SDK 1', follows: [], validates: true };

export const TYPESCRIPT_2 = {
  name: 'TypeScript SDK 2.6, Inspector',
  follows: 'all',
  cap: CLIENT_PAGE_CAP,
  validates: true,
  needsCacheHints: true,
  stopsOnRepeatedPage: true,
} as const satisfies ClientProfile;

export const CLIENT_PROFILES: readonly ClientProfile[] = [
  TYPESCRIPT_1,
  TYPESCRIPT_2,
  { name: 'Python SDK 1 and 2', follows: [] },
  { name: 'Go SDK 1.7, Java SDK 2.0', follows: 'all', endsOnEmptyCursor: true },
  { name: 'C# SDK 2.2, Rust SDK 3.1', follows: 'all' },
  { name: 'Gemini CLI 0.49', follows: ['resources/list'], validates: true, endsOnEmptyCursor: true },
  { name: 'LangChain adapters 0.3', follows: ['tools/list'], cap: 1000, endsOnEmptyCursor: true },
];
