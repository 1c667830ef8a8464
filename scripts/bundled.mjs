// Describes the libraries that the build has bundled, which no package manager can see.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

const manifestIn = async (folder) => JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));

/** The packages of which any code is in esbuild's output. */
export async function bundledPackages({ outputs }) {
  const paths = Object.values(outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0),
  );
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const packages = await Promise.all(
    [...folders].sort().map(async (folder) => ({ ...(await manifestIn(folder)), folder })),
  );
  return [...new Map(packages.map((each) => [purlOf(each), each])).values()];
}

export async function licenseNotices(packages) {
  const notices = packages.map(async ({ name, version, license, folder }) => {
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? await readFile(join(folder, file), 'utf8') : ''}`;
  });
  return (await Promise.all(notices)).join(`\n${'-'.repeat(80)}\n\n`);
}

/** In CycloneDX. It has no timestamp or serial number, so that the same sources give the same bytes. */
export async function billOfMaterials(packages) {
  const product = await manifestIn('.');
  const bill = {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: { component: componentOf(product, 'application') },
    components: packages.map((each) => componentOf(each, 'library')),
    dependencies: [{ ref: purlOf(product), dependsOn: packages.map(purlOf) }],
  };
  return `${JSON.stringify(bill, null, 2)}\n`;
}

const purlOf = ({ name, version }) => `pkg:npm/${name.replace('@', '%40')}@${encodeURIComponent(version)}`;

function componentOf(manifest, type) {
  const { name, version, license } = manifest;
  const purl = purlOf(manifest);
  return { type, 'bom-ref': purl, name, version, purl, licenses: [{ expression: license }] };
}
