import { isUtf8 } from 'node:buffer';

/** One way in which a cursor may wrap its content. */
export interface Encoding {
  name: 'plain' | 'base64' | 'hex' | 'base 16' | 'base 36';
  /** The content is bytes, written here as decimal numbers with spaces between. */
  binary?: boolean;
  /** The characters that a cursor in this encoding is made of. */
  alphabet: string;
  /** As forgiving as a careless server is. */
  decode(cursor: string): string;
  encode(content: string): string | undefined;
}

const DIGITS = '0123456789';
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const ALPHANUMERIC = `${DIGITS}${LOWER}${LOWER.toUpperCase()}`;

/** The encodings in which every cursor is exactly what encoding its content gives, likeliest first. */
export function encodingsOf(cursors: string[]): Encoding[] {
  const allDigits = cursors.every((cursor) => /^\d+$/.test(cursor));
  const plain: Encoding = {
    name: 'plain',
    alphabet: allDigits ? DIGITS : ALPHANUMERIC,
    decode: String,
    encode: String,
  };
  const wrappers = [base64For(cursors), hexFor(cursors)];
  const fits = ({ decode, encode }: Encoding): boolean => cursors.every((cursor) => encode(decode(cursor)) === cursor);
  const text = wrappers
    .filter(({ bytes }) => cursors.every((cursor) => isText(bytes(cursor))))
    .map(asText)
    .filter(fits);
  const others = [radix(16), radix(36), ...wrappers.toReversed().map(asBinary)].filter(fits);
  return allDigits ? [plain, ...text, ...others] : [...text, plain, ...others];
}

interface Wrapper {
  name: 'base64' | 'hex';
  alphabet: string;
  bytes(cursor: string): Buffer;
  wrap(bytes: Buffer): string;
}

function base64For(cursors: string[]): Wrapper {
  const urlSafe = cursors.some((cursor) => /[-_]/.test(cursor));
  const unpadded = cursors.some((cursor) => cursor.length % 4 !== 0);
  return {
    name: 'base64',
    alphabet: ALPHANUMERIC,
    bytes: (cursor) => Buffer.from(cursor, 'base64'),
    wrap(bytes) {
      const standard = bytes.toString('base64');
      const spelled = urlSafe ? standard.replaceAll('+', '-').replaceAll('/', '_') : standard;
      return unpadded ? spelled.replaceAll('=', '') : spelled;
    },
  };
}

function hexFor(cursors: string[]): Wrapper {
  const spell = (hex: string): string => (cursors.some((cursor) => /[A-F]/.test(cursor)) ? hex.toUpperCase() : hex);
  return {
    name: 'hex',
    alphabet: spell(`${DIGITS}abcdef`),
    bytes: (cursor) => Buffer.from(cursor, 'hex'),
    wrap: (bytes) => spell(bytes.toString('hex')),
  };
}

const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !/\p{Cc}/u.test(bytes.toString());

function asText({ name, alphabet, bytes, wrap }: Wrapper): Encoding {
  return { name, alphabet, decode: (cursor) => bytes(cursor).toString(), encode: (text) => wrap(Buffer.from(text)) };
}

function asBinary({ name, alphabet, bytes, wrap }: Wrapper): Encoding {
  return {
    name,
    alphabet,
    binary: true,
    decode: (cursor) => bytes(cursor).join(' '),
    encode(content) {
      const values = content.split(' ').map(Number);
      return values.every((value) => value === (value & 0xff)) ? wrap(Buffer.from(values)) : undefined;
    },
  };
}

function radix(base: 16 | 36): Encoding {
  return {
    name: `base ${base}`,
    alphabet: `${DIGITS}${LOWER}`.slice(0, base),
    decode: (cursor) => String(Number.parseInt(cursor, base)).replace('NaN', ''),
    encode: (content) => (/^-?\d+$/.test(content) ? BigInt(content).toString(base) : undefined),
  };
}
