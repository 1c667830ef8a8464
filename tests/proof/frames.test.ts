import { expect, test } from 'vitest';
import { isFixed, isFrameLine, linesOf } from '../../harness/proof/frames.js';
import { byCursor, textPage, wireOf } from './support.js';

function frameOfFirst(...texts) {
  const wire = wireOf(texts.map((text, n) => textPage({ offset: 2 * n }, text.replaceAll('|', '\n'))));
  return linesOf(wire.calls[0])
    .filter((line) => isFrameLine(line, wire))
    .map(({ text }) => text);
}

test.each([
  [
    'what two pages begin and end with',
    ['Seite 1|ant|bee|Bis bald', 'Seite 2|cat|dog|Bis bald'],
    ['Seite 1', 'Bis bald'],
  ],
  ['a line that gives the position', ['ant|bee|weiter mit offset=2', 'cat|dog'], ['weiter mit offset=2']],
  ['not the end of one page that starts the next', ['ant|bee', 'bee|cat'], []],
  ['not what a longer page has too', ['ant|bee|And 9 more', 'ant|bee|cat|The end'], []],
  ['not a line that each item has', ['ant|Legs: 6|bee|Legs: 6', 'cat|Legs: 4|dog|Legs: 4'], []],
  ['not what one page has among its items', ['Ant 1|ant', 'Ant 2|bee', 'c|d|e|Ant 3|f|g|h'], []],
  ['not what few pages share', ['Ant 1|ant', 'Ant 2|bee', 'cat', 'dog', 'eel', 'fox', 'gnu'], []],
])('the frame is %s', (_name, texts, frame) => {
  expect(frameOfFirst(...texts)).toEqual(frame);
});

test.each([
  ['pab pcd pef', true],
  ['abp cdp', true],
  ['abp pcd', false],
  ['pab pcd ef', false],
  ['pab pab', false],
])('whether "p" is a fixed row in %s', (pages, expected) => {
  expect(isFixed('id=p', wireOf(byCursor(pages)))).toBe(expected);
});
