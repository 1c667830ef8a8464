// Correct clients that only a process can be: node client.mjs KIND (URL | COMMAND ARGS...). LOCK names a file.
import { rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, drain } from './upstream.mjs';

const [kind, first, ...args] = process.argv.slice(2);
const target = first.startsWith('http') ? first : { command: first, args };
const list = async () => drain((await connect(target)).call);
const lock = () => writeFileSync(process.env.LOCK, '', { flag: 'wx' });

const KINDS = {
  'starts-a-server-for-each-request': () =>
    drain(async (method, params) => {
      const { call, close } = await connect(target);
      return call(method, params).finally(close);
    }),
  'holds-a-lock'() {
    lock();
    process.on('exit', () => rmSync(process.env.LOCK));
    return list();
  },
  'leaves-its-lock'() {
    lock();
    return list();
  },
  'prints-late-and-stays'() {
    setInterval(() => {}, 1000);
    return list().finally(() => sleep(600));
  },
};

console.log(await KINDS[kind]().then((tools) => tools.map(({ name }) => name).join('\n'), String));
