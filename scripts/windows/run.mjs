// Runs tests/windows in Node for Windows: this one, or else the one that WINDOWS_NODE names, under Wine.
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

const LIMIT_MS = 600_000;
const files = readdirSync('tests/windows').filter((name) => name.endsWith('.test.mjs'));
const testing = [
  '--test',
  '--test-reporter=spec',
  ...process.argv.slice(2),
  ...files.map((name) => `tests/windows/${name}`),
];

if (process.platform === 'win32') {
  process.exitCode = (await execa(process.execPath, testing, { stdio: 'inherit', reject: false })).exitCode ?? 1;
} else if (existsSync(process.env.WINDOWS_NODE ?? '')) {
  process.exitCode = await underWine(resolve(process.env.WINDOWS_NODE));
} else {
  console.error(`Install Wine, and set WINDOWS_NODE to a node.exe. This puts one into DIR:
  micromamba create --prefix DIR --channel conda-forge --platform win-64 nodejs=20`);
  process.exitCode = 2;
}

async function underWine(node) {
  const folder = mkdtempSync(join(tmpdir(), 'pagecheck-wine-'));
  // Without the overrides, Wine offers to download Mono and Gecko.
  const env = {
    WINEPREFIX: join(folder, 'prefix'),
    WINEDLLOVERRIDES: 'mscoree=;mshtml=',
    WINEDEBUG: '-all',
    TMPDIR: folder,
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());
  const options = { env, stdin: 'ignore', cancelSignal: interrupt.signal, timeout: LIMIT_MS };
  try {
    // Node refuses to start on the version of Windows that Wine claims by default.
    await execa('winecfg', ['-v', 'win10'], { ...options, stdout: 'ignore', stderr: 'ignore' });
    const launching = [node, 'scripts/windows/with-pipes.cjs', ...testing];
    const { exitCode } = await execa('wine', launching, {
      ...options,
      stdout: 'inherit',
      stderr: 'inherit',
      reject: false,
    });
    return exitCode ?? 1;
  } finally {
    // The prefix has a wineserver of its own, which takes all of its processes with it.
    for (const flag of ['--kill', '--wait']) await execa('wineserver', [flag], { env, reject: false });
    rmSync(folder, { recursive: true, force: true });
  }
}
