import { expect, test } from 'vitest';
import { failureOf } from '../../harness/paging/failure.js';

test('an error without a code is not taken for a refusal in the body of a tool’s result', () => {
  const properOf = (code) => failureOf({ kind: 'error', code, message: 'No' }).isProper;
  expect([-32602, -32603, undefined].map(properOf)).toEqual([true, false, undefined]);
});
