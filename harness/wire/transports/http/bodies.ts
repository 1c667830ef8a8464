import { isUtf8 } from 'node:buffer';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { messageOf } from '../../../common/errors.js';
import { LIMITS } from '../../../common/limits.js';
import { quote } from '../../../common/text.js';
import type { NoAnswer } from '../channel.js';
import { NOT_UTF8, TOO_LARGE } from '../messages.js';
import type { HttpResponse } from './client.js';
import { decodedBody, isDecodingFailure, unknownEncoding } from './content-encoding.js';

const decoder = new TextDecoder();

/** The limit is on the decoded bytes, so a small compressed body cannot fill our memory. */
export function readText(response: HttpResponse): Promise<string | NoAnswer> {
  const body = decodedBody(response);
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    body.on('error', (error) => resolve(connectionLost(error)));
    body.on('data', (chunk: Buffer) => {
      length += chunk.length;
      chunks.push(chunk);
      if (length <= LIMITS.messageBytes) return;
      resolve(TOO_LARGE);
      body.destroy();
    });
    body.on('end', () => {
      const bytes = Buffer.concat(chunks);
      resolve(isUtf8(bytes) ? decoder.decode(bytes) : notText(response));
    });
  });
}

interface EventHandlers {
  onEvent(event: EventSourceMessage): void;
  onRetry?(ms: number): void;
}

/** Reads server-sent events until the stream ends, and says how it ended. */
export async function readEvents(response: HttpResponse, { onEvent, onRetry }: EventHandlers): Promise<NoAnswer> {
  const streamDecoder = new TextDecoder('utf-8', { fatal: true });
  let bytesSinceEvent = 0;
  const parser = createParser({
    onRetry,
    onEvent(event) {
      bytesSinceEvent = 0;
      onEvent(event);
    },
  });
  try {
    for await (const chunk of decodedBody(response) as AsyncIterable<Buffer>) {
      bytesSinceEvent += chunk.length;
      if (bytesSinceEvent > LIMITS.messageBytes) return TOO_LARGE;
      parser.feed(streamDecoder.decode(chunk, { stream: true }));
    }
    return { kind: 'lost', message: 'closed the event stream before its reply' };
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
      ? notText(response)
      : connectionLost(error);
  }
}

function notText(response: HttpResponse): NoAnswer {
  const encoding = unknownEncoding(response);
  if (!encoding) return NOT_UTF8;
  return { kind: 'unreadable', message: `used the Content-Encoding ${quote(encoding)}, not gzip, deflate or br` };
}

const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|CERT|SSL|TLS|EPROTO|VERIFY/;

export function connectionLost(error: unknown): NoAnswer {
  const code = String((error as NodeJS.ErrnoException | undefined)?.code);
  if (code === 'ECONNREFUSED') return { kind: 'down', message: `refused the connection (${messageOf(error)})` };
  if (isDecodingFailure(code)) {
    return { kind: 'unreadable', message: `sent a body that does not fit its Content-Encoding (${messageOf(error)})` };
  }
  const what = NEVER_CONNECTED.test(code) ? 'could not be reached' : 'dropped the connection';
  return { kind: 'lost', message: `${what} (${messageOf(error).trim()})` };
}
