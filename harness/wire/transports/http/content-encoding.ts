import { pipeline, type Readable, type Transform } from 'node:stream';
import type { HttpResponse } from './client.js';

const KNOWN = /^(gzip|x-gzip|deflate|br)$/;
const MOST_LAYERS = 3;

function encodingsOf({ headers }: HttpResponse): string[] {
  const names = headers['content-encoding']?.toLowerCase().split(',') ?? [];
  return names.map((name) => name.trim()).filter((name) => name !== '' && name !== 'identity');
}

const canDecode = (names: string[]): boolean => names.length <= MOST_LAYERS && names.every((name) => KNOWN.test(name));

/** The `Content-Encoding` that `decodedBody` leaves as it is. Some servers name a character set there. */
export function unknownEncoding(response: HttpResponse): string | undefined {
  return canDecode(encodingsOf(response)) ? undefined : response.headers['content-encoding'];
}

/** We ask for no compression, but HTTP lets a server use any unless it is told otherwise. */
export function decodedBody(response: HttpResponse): Readable {
  if (response.headers['content-encoding'] === undefined || unknownEncoding(response)) return response;
  // A failure anywhere in a pipeline reaches the reader as an error of its last stream.
  const decode = (body: Readable, name: string): Readable => pipeline(body, decoderFor(name), () => {});
  return encodingsOf(response).reduceRight<Readable>(decode, response);
}

function decoderFor(name: string): Transform {
  const { constants, createBrotliDecompress, createUnzip } = process.getBuiltinModule('node:zlib');
  // With these, an empty body is no error.
  return name === 'br'
    ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
    : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
}

/** zlib's codes start with `Z_`, and Brotli's with `ERR__`. */
export const isDecodingFailure = (code: string): boolean => /^(Z_|ERR__)/.test(code);
