// Bundles the program with its libraries: it then starts in a fraction of the time, and installs as one package.
import { chmod, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';

await rm('dist', { recursive: true, force: true });

const declarations = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'];
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: { cli: 'cli/bin.ts', index: 'api/index.ts', vitest: 'api/vitest.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vitest'],
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    metafile: true,
    plugins: [requireBuiltins()],
    // Some of the libraries are CommonJS, and require Node's own modules.
    banner: {
      js: "import { createRequire as newRequire } from 'node:module'; const require = newRequire(import.meta.url);",
    },
  }),
  execa('tsc', ['--project', 'tsconfig.api.json', ...declarations], { preferLocal: true, stdio: 'inherit' }),
]);
await chmod('dist/cli.js', 0o755);
await writeFile('dist/THIRD-PARTY-LICENSES.txt', await licensesOf(Object.keys(metafile.inputs)));

/** Importing one of Node's modules runs all of its lazy getters; for node:http that loads a whole HTTP client. */
function requireBuiltins() {
  return {
    name: 'require-builtins',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^node:/ }, ({ path, kind }) =>
        kind === 'import-statement' ? { path, namespace: 'builtin' } : undefined,
      );
      onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
        contents: `module.exports = require('${path}');`,
      }));
    },
  };
}

async function licensesOf(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map(async (folder) => {
    const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? await readFile(join(folder, file), 'utf8') : ''}`;
  });
  return (await Promise.all(notices)).join(`\n${'-'.repeat(80)}\n\n`);
}
