import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Gives a path for each name. Unlike `scratch`, it lasts for the test file, so concurrent tests can use it. */
export function stateFiles() {
  const dir = mkdtempSync(join(tmpdir(), 'pagecheck-test-'));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return (name) => join(dir, name);
}
