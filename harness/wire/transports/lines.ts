const NEWLINE = 0x0a;

/**
 * Splits a byte stream into lines; `readline` would buffer an endless one and hide invalid UTF-8.
 * The returned function takes each chunk, and gives false once a line is longer than `maxBytes`.
 */
export function lineSplitter(maxBytes: number, onLine: (line: Buffer) => void): (chunk: Buffer) => boolean {
  let parts: Buffer[] = [];
  let length = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, newline === -1 ? chunk.length : newline);
      length += part.length;
      if (length > maxBytes) return false;
      parts.push(part);
      if (newline === -1) break;
      onLine(parts.length === 1 ? part : Buffer.concat(parts));
      parts = [];
      length = 0;
      start = newline + 1;
    }
    return true;
  };
}
