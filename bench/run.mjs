// Times whole processes, taking turns so that a busy moment on the machine hits all of them alike.
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { execa } from 'execa';

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error('Run the benchmark on Node 24 or later: the official suite does not start on 20.');
  process.exit(2);
}

const node = process.execPath;
const OFFICIAL = 'tests/interop/node_modules/@modelcontextprotocol/conformance/dist/index.js';
const server = (...flags) => [node, 'bench/server.mjs', ...flags];
const ours = (...args) => ({ args: ['dist/cli.js', ...args], succeeded: ({ stdout }) => stdout.includes('✓ Passed') });
const bigList = (items) => server('--items', String(items), '--page', '1000');

async function medians(rounds, contenders) {
  const samples = contenders.map(() => []);
  // The first round warms the server and the file cache, and is not counted.
  for (let round = 0; round <= rounds; round++) {
    for (const [n, { args, succeeded }] of contenders.entries()) {
      const result = await execa(node, ['--require', './bench/peak-memory.cjs', ...args], { reject: false });
      if (!succeeded(result)) throw new Error(`${args.join(' ')} went wrong:\n${result.stdout}${result.stderr}`);
      const megabytes = (Number(/peak-kilobytes (\d+)/.exec(result.stderr)[1]) * 1024) / 1e6;
      if (round > 0) samples[n].push({ seconds: result.durationMs / 1000, megabytes });
    }
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  return samples.map((each) => ({
    seconds: median(each.map(({ seconds }) => seconds)),
    megabytes: median(each.map(({ megabytes }) => megabytes)),
  }));
}

const time = ({ seconds }) => `${seconds.toFixed(2)} s`;
function report(work, measured, value, limit, unit) {
  console.log(
    `${value <= limit ? 'ok  ' : 'MISS'} ${work}: ${measured}${Number(value.toFixed(2))}${unit} (limit ${limit}${unit})`,
  );
  if (value > limit) process.exitCode = 1;
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);

const http = execa(node, server('--http').slice(1), { reject: false, buffer: false });
const url = String((await once(http.stdout, 'data'))[0]).trim();
const official = {
  args: [OFFICIAL, 'server', '--url', url, '--suite', 'all'],
  succeeded: ({ stdout }) => stdout.includes('Total:'),
};
const [overHttp, theirs] = await medians(15, [ours(url), official]).finally(() => http.kill());
report(
  '4 lists over HTTP',
  `${time(overHttp)} against the official suite's ${time(theirs)} = `,
  overHttp.seconds / theirs.seconds,
  1,
  'x',
);

const [delayed] = await medians(5, [ours('--', ...server('--delay', '50'))]);
report('4 lists over stdio, 50 ms a request', `${time(delayed)} = `, delayed.seconds / 0.05, 80, ' round trips');

const [million, drain, tenth] = await medians(5, [
  ours('--list', 'resources/list', '--', ...bigList(1_000_000)),
  { args: ['bench/drain.mjs', ...bigList(1_000_000)], succeeded: ({ stdout }) => stdout === '1000000' },
  ours('--list', 'resources/list', '--', ...bigList(100_000)),
]);
report(
  '1,000,000 items',
  `${time(million)} against a bare drain's ${time(drain)} = `,
  million.seconds / drain.seconds,
  4,
  'x',
);
report('1,000,000 items, peak memory', '', Math.round(million.megabytes), 400, ' MB');
report('100,000 to 1,000,000 items', `${time(tenth)} to ${time(million)} = `, million.seconds / tenth.seconds, 12, 'x');
