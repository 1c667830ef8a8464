// An HTTP server, on the port that its first argument names, that stays alive after a cursor that is a number,
// and answers 500 to everything from then on.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { answer } from './plain.mjs';

let isWedged = false;

createServer(async (request, response) => {
  const message = await json(request).catch(() => ({}));
  const reply = answer(message);
  isWedged ||= typeof message.params?.cursor === 'number';
  if (isWedged) response.writeHead(500).end('Internal Server Error');
  else if (reply) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  else response.writeHead(request.method === 'POST' ? 202 : 405).end();
}).listen(Number(process.argv[2]), '127.0.0.1');
