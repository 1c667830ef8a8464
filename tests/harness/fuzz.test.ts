import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatOf } from '../../harness/history/cursors.js';
import { ItemLog } from '../../harness/history/item-log.js';
import { describeFormat } from '../../harness/paging/cursors/format.js';
import { garbage } from '../../harness/paging/cursors/garbage.js';
import { effortFor } from '../../harness/paging/effort.js';
import { LIST_METHODS } from '../../harness/paging/methods.js';
import { pageReader } from '../../harness/paging/read-page.js';
import { outgoing } from '../../harness/wire/transports/channel.js';
import { Inbox } from '../../harness/wire/transports/inbox.js';
import { lineSplitter } from '../../harness/wire/transports/lines.js';
import { Mailbox } from '../../harness/wire/transports/mailbox.js';
import { exampleEdits, forgeryOf } from '../../harness/workloads/forge/edits.js';
import { neighboursOf } from '../../harness/workloads/neighbours.js';
import { story } from '../support/story.js';

const seeded = { seed: 2026, numRuns: 300 };

/** A walk of pages of ten items, joined by the given cursors. */
function walkWith(cursors) {
  const pages = [...cursors, undefined].map((next, page) => ({
    ids: Array.from({ length: 10 }, (_, n) => `item-${page * 10 + n + 1}`),
    next,
  }));
  return story().walk(pages);
}

describe('framing', () => {
  test('lines come out whole wherever the chunks break', () => {
    const line = fc.string({ unit: 'binary' }).map((text) => text.replaceAll('\n', ''));
    const property = fc.property(
      fc.array(line),
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }),
      (lines, sizes) => {
        const bytes = Buffer.from(lines.map((each) => `${each}\n`).join(''));
        const seen = [];
        const split = lineSplitter(1000, (each) => seen.push(each.toString()));
        for (let at = 0, n = 0; at < bytes.length; at += sizes[n++ % sizes.length]) {
          split(bytes.subarray(at, at + sizes[n % sizes.length]));
        }
        expect(seen).toEqual(lines);
      },
    );
    fc.assert(property, seeded);
  });

  test('each request gets its own reply, in any order and among any noise', async () => {
    const noise = fc.oneof(
      fc.string(),
      fc.json(),
      fc.record({ jsonrpc: fc.constant('2.0'), method: fc.string(), id: fc.jsonValue() }).map(JSON.stringify),
    );
    const property = fc.asyncProperty(
      fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
      fc.array(noise),
      fc.nat(4),
      async (order, lines, anonymous) => {
        const mailbox = new Mailbox(new Inbox(), () => {});
        const requests = order.map(() => outgoing('tools/list'));
        const replies = Promise.all(requests.map((request) => mailbox.request(request, 10_000)));
        for (const n of order) {
          for (const line of lines) mailbox.deliver(line);
          mailbox.deliver(
            JSON.stringify({ jsonrpc: '2.0', id: n === anonymous ? null : requests[n].id, error: { code: n } }),
          );
        }
        expect((await replies).map(({ code }) => code)).toEqual([0, 1, 2, 3]);
      },
    );
    await fc.assert(property, seeded);
  });

  test('any JSON reads as a page, with an identity for each item', () => {
    const result = fc.oneof(fc.jsonValue(), fc.record({ tools: fc.array(fc.jsonValue()), nextCursor: fc.jsonValue() }));
    const property = fc.property(result, (value) => {
      const { ids, items } = pageReader(LIST_METHODS[0])(value, undefined);
      expect(ids.map((id) => typeof id)).toEqual(items.map(() => 'string'));
    });
    fc.assert(property, seeded);
  });
});

test('a log that borrows from another answers as a fresh one does', () => {
  const ids = fc.array(fc.constantFrom(...'abcd'), { maxLength: 6 });
  const property = fc.property(ids, ids, (earlier, later) => {
    const lender = new ItemLog();
    for (const id of earlier) lender.push(id);
    const log = new ItemLog(lender);
    expect(later.map((id) => log.push(id))).toEqual(later.map((id, n) => later.indexOf(id) === n));
    expect([...'abcd'].map((id) => log.indexOf(id))).toEqual([...'abcd'].map((id) => later.indexOf(id)));
    expect([log.slice(), lender.slice()]).toEqual([later, earlier]);
  });
  fc.assert(property, seeded);
});

describe('cursor inference', () => {
  test.each([
    [['10', '20', '30'], 'an offset, such as "10"'],
    [['2', '3', '4'], 'a page number, such as "2"'],
    [['10', '20'].map(btoa), 'base64 of an offset, such as "MTA=" = "10"'],
    [['{"o": 10}', '{"o": 20}'].map(btoa), 'base64 of JSON with an offset, such as "eyJvIjogMTB9" = {"o":10}'],
    [['item-10', 'item-20'].map(btoa), 'base64 of text, such as "aXRlbS0xMA==" = "item-10"'],
    [['{"last_id":10}', '{"last_id":20}'], 'JSON, such as "{\\"last_id\\":10}"'],
    [['3130', '3230'], 'hex of an offset, such as "3130" = "10"'],
    [['\x01\0\0\x0a', '\x01\0\0\x14'].map(btoa), 'base64 of a record of 4 bytes, such as "AQAACg=="'],
    [['8812734', '1900231', '5550129'], 'a number, such as "8812734"'],
    [['9f8e7d6c5b4a3928', 'c1d2e3f405162738'], 'opaque, such as "9f8e7d6c5b4a3928"'],
  ])('%j is %s', async (cursors, description) => {
    expect(describeFormat(formatOf(walkWith(cursors)))).toBe(description);
  });

  test('takes any cursors, and forges only well-formed text from them', async () => {
    const content = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.bigInt().map(String), fc.nat(50).map(String));
    const wrappers = fc.constantFrom('utf8', 'base64', 'base64url', 'hex');
    const property = fc.asyncProperty(
      fc.array(content, { minLength: 1, maxLength: 4 }),
      wrappers,
      async (contents, wrapper) => {
        const walk = walkWith(contents.map((each) => Buffer.from(each).toString(wrapper)));
        const format = formatOf(walk);
        expect(format === undefined).toBe(contents.every((each) => each === ''));
        if (!format) return;
        const edited = exampleEdits(format, walk, 2).flatMap((edit) => forgeryOf(edit, format, walk) ?? []);
        const forged = [...edited, ...neighboursOf(walk, { position: 'cursor', effort: effortFor('method', {}) })];
        expect(forged.filter(({ cursor }) => !cursor.isWellFormed())).toEqual([]);
        expect(describeFormat(format)).toContain('such as');
      },
    );
    await fc.assert(property, seeded);
  });

  test('garbage never reads as a number', async () => {
    const property = fc.property(garbage(formatOf(walkWith(['10', '20']))), (text) => {
      expect([Number(text), Number.parseFloat(text)]).toEqual([Number.NaN, Number.NaN]);
      expect(text).not.toMatch(/^\s*[+-]?\p{Nd}/u);
    });
    fc.assert(property, { ...seeded, numRuns: 3000 });
  });
});
