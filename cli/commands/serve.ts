import { type BookshopOptions, bookshop } from '../../fixtures/bookshop.js';
import { FAULTS } from '../../fixtures/faults/index.js';
import { messageOf, UsageError } from '../../harness/common/errors.js';
import { didYouMean } from '../../harness/common/text.js';

export interface ServeFlags extends Omit<BookshopOptions, 'fault'> {
  http?: number;
  fault?: string;
}

export async function serve({ http, fault: name, ...options }: ServeFlags): Promise<void> {
  if (name === 'list') {
    const rows = FAULTS.map((fault) => `${fault.name.padEnd(26)}${fault.shows.padEnd(22)}${fault.summary}\n`);
    process.stdout.write(rows.join(''));
    return;
  }
  const fault = FAULTS.find((each) => each.name === name);
  if (name !== undefined && !fault) {
    throw new UsageError(
      `There is no fault "${name}".${didYouMean(
        name,
        FAULTS.map((each) => each.name),
      )} "--fault list" shows them.`,
    );
  }

  const shop = bookshop({ ...options, fault, card: process.env.BOOKSHOP_CARD });
  if (http === undefined) return (await import('../../fixtures/stdio.js')).serveStdio(shop);
  const url = await (await import('../../fixtures/http.js')).serveHttp(shop, http).catch((error) => {
    throw new UsageError(`Cannot serve on port ${http}: ${messageOf(error)}.`);
  });
  process.stdout.write(`${url}\n`);
}
