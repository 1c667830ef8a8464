import { expect, test } from 'vitest';
import { harmOf, provenDepartures } from '../../harness/history/departures.js';
import { historyOf, walked } from './support.js';

const largest = (pages = 'abcde') => walked(pages, { purpose: 'largest size', sizes: [5] });
const sized = (pages, size = 2) => walked(pages, { purpose: 'resized', sizes: [size] });
const skipping = sized('ab de');

test.each([
  ['twice between walks that agree', [largest(), skipping, skipping, largest()], [2]],
  ['in the survey, and again', [walked('ab de', { sizes: [2] }), largest(), skipping, largest()], [2]],
  ['once', [largest(), skipping, largest()], []],
  ['at two sizes', [largest(), skipping, sized('abd e', 3), largest()], []],
  ['at two places', [largest(), skipping, sized('ab ce'), largest()], []],
  ['while the list changes', [largest(), skipping, skipping, largest('abde')], []],
])('the proven places of a walk that departs %s', (_name, steps, places) => {
  expect(provenDepartures(historyOf(steps)).map(({ index }) => index)).toEqual(places);
});

test.each([
  ['ab de', 'item', { kind: 'lost', lost: [{ id: 'c' }], lacking: { sizes: [2] } }],
  ['ab cd ef', 'item', { kind: 'lost', lost: [{ id: 'f' }], lacking: { sizes: [5] } }],
  ['ab bc de', 'item', { kind: 'repeated', id: 'b' }],
  ['ba dc e', 'item', { kind: 'reordered' }],
  ['ba dc e', 'character', { kind: 'other text' }],
])('the harm of %j, in a list of each %s', (pages, unit, harm) => {
  const history = historyOf([largest(), sized(pages), sized(pages), largest()], { traits: { unit } });
  expect(harmOf(history, provenDepartures(history)[0])).toMatchObject(harm);
});
