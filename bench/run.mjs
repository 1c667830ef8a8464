// Times whole processes, taking turns so that a busy moment on the machine hits all of them alike.
// Names of benchmarks as arguments run only those.
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';

const node = process.execPath;
const OFFICIAL = 'tests/interop/node_modules/@modelcontextprotocol/conformance/dist/index.js';
const server = (...flags) => [node, 'bench/server.mjs', ...flags];
const toolServer = (...flags) => [node, 'bench/tool-server.mjs', ...flags.map(String)];
const bigList = (items, page = 1000) => server('--items', String(items), '--page', String(page));
const ours = (args, verdict = '✓ Passed') => ({
  args: ['dist/cli.js', ...args],
  succeeded: ({ stdout }) => stdout.includes(verdict),
});

/** With several rounds, one more goes first to warm the server and the file cache, and is not counted. */
async function medians(rounds, contenders) {
  const samples = contenders.map(() => []);
  for (let round = rounds > 1 ? 0 : 1; round <= rounds; round++) {
    for (const [n, { args, succeeded }] of contenders.entries()) {
      const result = await execa(node, ['--require', './bench/peak-memory.cjs', ...args], { reject: false });
      if (!succeeded(result)) throw new Error(`${args.join(' ')} went wrong:\n${result.stdout}${result.stderr}`);
      const megabytes = (Number(/peak-kilobytes (\d+)/.exec(result.stderr)[1]) * 1024) / 1e6;
      const requests = Number(/· ([\d,]+) requests/.exec(result.stdout)?.[1].replaceAll(',', ''));
      if (round > 0) samples[n].push({ seconds: result.durationMs / 1000, megabytes, requests });
    }
  }
  const median = (each, key) => each.map((sample) => sample[key]).sort((a, b) => a - b)[each.length >> 1];
  return samples.map((each) => Object.fromEntries(Object.keys(each[0]).map((key) => [key, median(each, key)])));
}

const time = ({ seconds }) => `${seconds.toFixed(2)} s`;
function report(work, measured, value, limit, unit) {
  console.log(
    `${value <= limit ? 'ok  ' : 'MISS'} ${work}: ${measured}${Number(value.toFixed(2))}${unit} (limit ${limit}${unit})`,
  );
  if (value > limit) process.exitCode = 1;
}

async function againstOfficial(work, flags, limit) {
  if (Number.parseInt(process.versions.node, 10) < 24) {
    console.error('Run the benchmark on Node 24 or later: the official suite does not start on 20.');
    process.exit(2);
  }
  const http = execa(node, server('--http', ...flags).slice(1), { reject: false, buffer: false });
  const url = String((await once(http.stdout, 'data'))[0]).trim();
  const official = {
    args: [OFFICIAL, 'server', '--url', url, '--suite', 'all'],
    succeeded: ({ stdout }) => stdout.includes('Total:'),
  };
  const [own, theirs] = await medians(15, [ours([url]), official]).finally(() => http.kill());
  report(
    work,
    `${own.requests} requests in ${time(own)} against the official suite's ${time(theirs)} = `,
    own.seconds / theirs.seconds,
    limit,
    'x',
  );
  return own;
}

const BENCHMARKS = {
  http: () => againstOfficial('4 lists over HTTP', [], 0.9),
  async flat() {
    const { requests } = await againstOfficial('4 lists that never page, over HTTP', ['--ignores-cursors'], 0.7);
    report('4 lists that never page', '', requests, 250, ' requests');
  },
  async delay() {
    const [delayed] = await medians(5, [ours(['--', ...server('--delay', '50')])]);
    report('4 lists over stdio, 50 ms a request', `${time(delayed)} = `, delayed.seconds / 0.05, 80, ' round trips');
  },
  async hang() {
    const [{ seconds }] = await medians(1, [ours(['--', ...server('--hangs')], 'FAIL forged/survives')]);
    report('4 lists that hang on bad cursors', '', seconds, 25, ' s');
  },
  async million() {
    const [million, drain, tenth] = await medians(5, [
      ours(['--list', 'resources/list', '--', ...bigList(1_000_000)]),
      { args: ['bench/drain.mjs', ...bigList(1_000_000)], succeeded: ({ stdout }) => stdout === '1000000' },
      ours(['--list', 'resources/list', '--', ...bigList(100_000)]),
    ]);
    report(
      '1,000,000 items',
      `${time(million)} against a bare drain's ${time(drain)} = `,
      million.seconds / drain.seconds,
      4,
      'x',
    );
    report('1,000,000 items, peak memory', '', Math.round(million.megabytes), 400, ' MB');
    report(
      '100,000 to 1,000,000 items',
      `${time(tenth)} to ${time(million)} = `,
      million.seconds / tenth.seconds,
      12,
      'x',
    );
  },
  async endless() {
    for (const page of [10, 30, 1000]) {
      const [run] = await medians(1, [ours(['--', ...bigList(Number.POSITIVE_INFINITY, page)], 'no end in sight')]);
      report(
        `4 endless lists in pages of ${page}, peak memory`,
        `after ${time(run)}, `,
        Math.round(run.megabytes),
        400,
        ' MB',
      );
    }
  },
  async explore() {
    const exploring = (areas) =>
      ours(
        ['--explore', '--', ...toolServer('--areas', areas)],
        `✓ Passed: ${3 * areas} of ${3 * areas} paging tools checked`,
      );
    const [few] = await medians(5, [exploring(2)]);
    report('exploring 16 tools, of which 6 page', `${few.requests} requests in `, few.seconds, 3, ' s');
    // An area has 8 tools, so 104 is the nearest to 100.
    const [some, more, many] = await medians(3, [exploring(13), exploring(25), exploring(50)]);
    report('exploring 400 tools, of which 150 page, peak memory', '', Math.round(many.megabytes), 300, ' MB');
    report(
      'time for a tool among 400, against one among 104',
      `104, 200 and 400 tools in ${[some, more, many].map(time).join(', ')} = `,
      many.seconds / 400 / (some.seconds / 104),
      1,
      'x',
    );
  },
  async limited() {
    const work = '12 paging tools behind 200 ms and 60 calls a minute';
    const speedUp = 20;
    const folder = await mkdtemp(join(tmpdir(), 'pagecheck-bench-'));
    const tally = join(folder, 'calls');
    const limits = ['--delay', 200 / speedUp, '--calls-per', `60/${60_000 / speedUp}`, '--tally', tally];
    // That leaves 8 other tools to read, at 3 calls each.
    const flags = ['--explore', '--quick', '--call-rate', String(speedUp), '--skip-tool', 'count_*'];
    const { args } = ours([...flags, '--', ...toolServer('--areas', 4, ...limits)]);
    const { stdout, stderr } = await execa(node, args, { reject: false });
    const log = await readFile(tally, 'utf8').finally(() => rm(folder, { recursive: true }));
    const checked = /(\d+) of 12 paging tools checked/.exec(stdout)?.[1];
    if (checked === undefined) throw new Error(`${args.join(' ')} went wrong:\n${stdout}${stderr}`);
    const calls = log.trim().split('\n');
    report(work, `${calls.filter((call) => call === 'refused').length} turned away of `, calls.length, 330, ' calls');
    report(work, `${checked} checked, which leaves `, 12 - Number(checked), 0, ' tools');
  },
  async wide() {
    for (const [work, flags] of [
      ['a tool with 400 optional filters', ['--filters', 400]],
      ['a tool with a description of 100 kB', ['--description', 100_000]],
    ]) {
      const command = ['--explore', '--', ...toolServer('--areas', 0, ...flags)];
      const [run] = await medians(3, [ours(command, '✓ Passed: 1 of 1 paging tool')]);
      report(work, `${run.requests} requests in `, run.seconds, 5, ' s');
      report(`${work}, peak memory`, '', Math.round(run.megabytes), 300, ' MB');
    }
  },
  async client() {
    const [{ seconds }] = await medians(5, [ours(['client', '--', node, 'bench/client.mjs'])]);
    report('a client that starts in 0.3 s', '', seconds, 5, ' s');
  },
};

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0].model}`);
const chosen = process.argv.slice(2);
for (const [name, run] of Object.entries(BENCHMARKS)) if (chosen.length === 0 || chosen.includes(name)) await run();
