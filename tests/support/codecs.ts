import { createHash } from 'node:crypto';
import { invalid } from './memory.js';

const base64 = (text, encoding = 'base64') => Buffer.from(text).toString(encoding);
const unbase64 = (cursor) => Buffer.from(cursor, 'base64').toString();
const digest = (text) => createHash('md5').update(text).digest('hex');
const numberIn = (text) => Number(/\d+/.exec(text)?.[0]);

/** A codec for offsets that takes only what it would write itself. */
const strict = (encode, parse) => () => ({
  encode,
  decode(cursor) {
    const offset = parse(cursor);
    return Number.isInteger(offset) && offset >= 0 && offset < 2 ** 31 && encode(offset) === cursor
      ? offset
      : invalid();
  },
});

/** The cursor is the last key sent, and any well-formed key is a position. */
const keyset =
  (wrap, unwrap) =>
  ({ keys }) => ({
    encode: (offset) => wrap(keys()[Math.min(offset, keys().length) - 1] ?? ' '),
    decode(cursor) {
      const after = unwrap(cursor);
      return typeof after === 'string' && wrap(after) === cursor
        ? keys().filter((key) => key <= after).length
        : invalid();
    },
  });

const handles =
  (nameOf, kept = Number.POSITIVE_INFINITY) =>
  ({ random, shared }) => {
    shared.handles ??= new Map();
    shared.issued ??= 0;
    return {
      encode(offset) {
        const handle = nameOf(++shared.issued, random);
        shared.handles.set(handle, offset);
        if (shared.handles.size > kept) shared.handles.delete(shared.handles.keys().next().value);
        return handle;
      },
      decode: (cursor) => shared.handles.get(cursor) ?? invalid(),
    };
  };

const signed =
  (withNonce) =>
  ({ random }) => ({
    encode(offset) {
      const body = base64(`${offset}:${withNonce ? random(1e9) : ''}`, 'base64url');
      return `${body}.${digest(body)}`;
    },
    decode(cursor) {
      const [body, ...signature] = cursor.split('.');
      return signature.join('.') === digest(body) ? Number.parseInt(unbase64(body), 10) : invalid();
    },
  });

function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function record(offset) {
  const bytes = Buffer.from([1, 7, 0, 0, 0, 0]);
  bytes.writeUInt32BE(offset, 2);
  return bytes.toString('base64');
}

/** Cursor formats in which a neighbouring position can be worked out from the issued ones. */
export const EDITABLE_CODECS = {
  decimal: strict(String, Number),
  'base64 number': strict(
    (offset) => base64(String(offset)),
    (cursor) => Number(unbase64(cursor)),
  ),
  'base64 JSON': strict(
    (offset) => base64(`{"v": 1, "o": ${offset}}`),
    (cursor) => parseJson(unbase64(cursor))?.o,
  ),
  labelled: strict((offset) => `offset:${offset}`, numberIn),
  relay: strict(
    (offset) => base64(`arrayconnection:${offset}`),
    (cursor) => numberIn(unbase64(cursor)),
  ),
  'hex JSON': strict(
    (offset) => base64(`[${offset}]`, 'hex'),
    (cursor) => numberIn(Buffer.from(cursor, 'hex').toString()),
  ),
};

export const CODECS = {
  ...EDITABLE_CODECS,
  'binary record': strict(record, (cursor) =>
    Buffer.from(cursor, 'base64').length === 6 ? Buffer.from(cursor, 'base64').readUInt32BE(2) : -1,
  ),
  'base 36': strict(
    (offset) => offset.toString(36),
    (cursor) => Number.parseInt(cursor, 36),
  ),
  'scrambled digits': strict(
    (offset) => String(900_007 + offset * 7919),
    (cursor) => (Number(cursor) - 900_007) / 7919,
  ),
  'base64 key': keyset(base64, unbase64),
  'plain key': keyset(String, String),
  'prefixed key': keyset(
    (key) => base64(`after:${key}`, 'base64url'),
    (cursor) => unbase64(cursor).slice(6),
  ),
  'JSON key': keyset(
    (key) => base64(JSON.stringify({ last: key })),
    (cursor) => parseJson(unbase64(cursor))?.last,
  ),
  'random handles': handles((_n, random) => digest(String(random(2 ** 30)))),
  'counted handles': handles(String),
  'expiring handles': handles((_n, random) => digest(String(random(2 ** 30))), 150),
  signed: signed(false),
  'signed with a nonce': signed(true),
};
