import { expect, test } from 'vitest';
import { errorCode } from '../../../suites/forged/error-code.js';
import { failure, page, refusal } from '../../support/story.js';
import { CONTROL, forged, has, judgeBy, MUST_REFUSE, proven, TOOL } from '../support.js';

const judged = (steps, options = {}) => judgeBy(errorCode)(['ab cd', steps], options);
const always = (answer, cursor = 'x', more = {}) => proven('garbage', cursor, answer, more);

test('only proper refusals of garbage count for a pass', () => {
  const others = [
    forged('edit', 'x', refusal()),
    forged('garbage', 'y', refusal(-32603)),
    forged('garbage', 'z', page('a')),
  ];
  expect(judged([others, forged('garbage', 'x', refusal())])).toMatchObject({
    status: 'pass',
    message: has('1 refusal'),
  });
  expect(judged(others).status).toBe('skip');
});

test('another code gets a warning, with a control', () => {
  expect(judged(always(refusal(-32603)))).toMatchObject({
    status: 'warn',
    message: has('"x" gets error -32603'),
    expected: 'error -32602',
    advice: undefined,
    proof: [CONTROL, ['the garbage cursor', 'x']],
  });
});

test('for tasks/list it fails, on the basis of 2025-11-25', () => {
  expect(judged(always(refusal(-32603)), MUST_REFUSE)).toMatchObject({
    status: 'fail',
    basis: { level: 'MUST', url: has('2025-11-25') },
  });
});

test('a tool that refuses only in its body is advised to use isError', () => {
  expect(judged(always({ ...failure('refused'), isProper: false }), TOOL)).toMatchObject({
    status: 'warn',
    message: has('without isError'),
    expected: 'isError: true',
    advice: has('isError'),
  });
});

test.each(['refused', 'lost'])('a cursor that is "%s" with no code gets a warning', (kind) => {
  expect(judged(always(failure(kind)))).toMatchObject({ status: 'warn', message: has('no JSON-RPC error code') });
});

test('a crash, a gateway and the answer to an edit are not its business', () => {
  const steps = [always(failure('down')), always(failure('blocked')), proven('edit', 'x', refusal(-32603))];
  expect(judged(steps).status).toBe('skip');
});

test.each([
  [1000, undefined, 400, 'warn'],
  [1001, undefined, 400, 'skip'],
  [1001, -32600, 400, 'skip'],
  [1001, -32000, 413, 'skip'],
  [1001, -32000, 400, 'warn'],
])('a cursor of %i characters that gets the code %s in HTTP %i ends as %s', (length, code, httpStatus, status) => {
  expect(judged(always({ ...failure('refused'), code }, 'x'.repeat(length), { httpStatus })).status).toBe(status);
});
