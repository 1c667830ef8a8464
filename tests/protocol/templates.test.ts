import { describe, expect, test } from 'vitest';
import { readBaselineFile } from '../../harness/baselines/file.js';
import { inProject } from '../support/cli.js';
import { checkInMemory } from '../support/memory.js';
import { has, paged } from './support.js';

const template = (name, uriTemplate = 'shop://{id}') => ({ uriTemplate, name });
const [book, film, shelf] = [template('book'), template('film'), template('shelf', 'shop://shelves/{n}')];

const checkTemplates = (templates, baseline = undefined) =>
  checkInMemory(() => ({ 'resources/templates/list': paged('resourceTemplates', templates) }), {
    lists: ['resources/templates/list'],
    runs: 5,
    baseline,
  });

test('two templates may share a uriTemplate, but one template may not come twice', async () => {
  const { findings, lists } = await checkTemplates([book, shelf, film]);
  expect([findings, lists[0].items]).toEqual([{}, 3]);
  expect((await checkTemplates([book, shelf, film, film])).findings).toEqual({ 'walk/no-duplicates': 'fail' });
});

describe('against a stored baseline', () => {
  async function compared(templates) {
    const baseline = await readBaselineFile(inProject('tests/stored/baseline-templates-v1.json'), {});
    return (await checkTemplates(templates, baseline)).result('baseline/agrees');
  }

  test('they agree in either order', async () => {
    const results = [await compared([book, shelf, film]), await compared([film, shelf, book])];
    expect(results).toMatchObject([{ status: 'pass' }, { status: 'pass', message: has('order differs') }]);
  });

  test('one that is lost is counted as missing, and fails', async () => {
    const { status, difference } = await compared([film, shelf]);
    expect(difference.counts).toEqual({ missing: 1, extra: 0, changed: 0 });
    expect(status).toBe('fail');
  });

  test.each([
    ['added', [book, shelf, film, template('song')], { missing: 0, extra: 1, changed: 0 }],
    ['changed', [book, shelf, { ...film, title: 'Film' }], { missing: 0, extra: 0, changed: 1 }],
  ])('one that is %s does not hide behind its namesake', async (_name, templates, counts) => {
    expect(await compared(templates)).toMatchObject({ status: 'fail', difference: { counts } });
  });
});
