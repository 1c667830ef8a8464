import { expect, test } from 'vitest';
import { storedReport } from '../../cli/stored-report.js';
import { DRY, GREEN, LOST_TIE, stored } from '../reports/samples.js';

test.each(Object.entries({ old: stored(), LOST_TIE, GREEN, DRY }))(
  'the stored report %s opens whole',
  (_name, report) => {
    expect(storedReport(JSON.parse(JSON.stringify(report)), 'report.json')).toEqual(report);
  },
);
