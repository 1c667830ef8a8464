import { UsageError } from '../common/errors.js';

/** `${NAME}`, `${NAME:-default}`, and `${env:NAME}` as editors write it. */
const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

export function expandVariables(text: string, env: NodeJS.ProcessEnv = process.env, source?: string): string {
  return text.replace(VARIABLE, (_match, name: string, fallback: string | undefined) => {
    const value = env[name] || fallback;
    if (value === undefined)
      throw new UsageError(
        `${source ? `${source}: the` : 'The'} environment variable ${name} is not set, or is empty.`,
      );
    return value;
  });
}

export function variablesIn(text: string): string[] {
  return [...text.matchAll(VARIABLE)].map(([, name = '']) => name);
}
