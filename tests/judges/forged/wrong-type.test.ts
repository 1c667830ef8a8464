import { expect, test } from 'vitest';
import { wrongType } from '../../../suites/forged/wrong-type.js';
import { page, refusal } from '../../support/story.js';
import { forged, has, judgeBy, walk } from '../support.js';

const judged = judgeBy(wrongType);
const refused = forged('wrong-type', true, refusal());
const served = forged('wrong-type', 7, page('cd'));
const flawed = (...kinds) => walk([{ ids: 'ab', flaws: kinds.map((kind) => ({ kind })) }, 'cd']);

test('values that are refused pass, and one that is served gets a warning', () => {
  expect(judged(['ab cd', refused])).toMatchObject({ status: 'pass', message: has('1 value') });
  expect(judged(['ab cd', refused, served])).toMatchObject({
    status: 'warn',
    message: has('7 is taken as a cursor'),
    advice: undefined,
    proof: [['the value of the wrong type', 7]],
  });
});

test('a tool that pages by number is advised to check its arguments', () => {
  expect(judged(['ab cd', served], { traits: { position: 'offset' } }).advice).toContain('an offset');
});

test.each([
  ['garbage gets the same page', ['ab cd', forged('garbage', 'x', page('cd'))], ['forged/rejected']],
  ['garbage gets another', ['ab cd', forged('garbage', 'x', page('ab')), forged('garbage', 'y', refusal())], []],
  ['the server issues numbers', flawed('no-identity', 'cursor-type'), ['walk/page-shape']],
  ['its pages have another flaw', flawed('no-identity'), []],
])('what explains it when %s', (_name, steps, explainedBy) => {
  expect(judged([steps, served]).explainedBy).toEqual(explainedBy);
});
