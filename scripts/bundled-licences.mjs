import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** A rolldown plug-in. Bundled libraries are not installed beside heal, so their licences go into `dist/LICENSES.txt`. */
export const bundledLicences = {
  name: 'bundled-licences',
  generateBundle(_, chunks) {
    this.emitFile({ type: 'asset', fileName: 'LICENSES.txt', source: licencesOf(Object.values(chunks)) });
  },
};

export function licencesOf(chunks) {
  const modules = chunks.flatMap((chunk) => chunk.moduleIds ?? []);
  const folders = new Set(modules.flatMap((id) => PACKAGE_FOLDER.exec(id)?.[0] ?? []));
  return [...new Set([...folders].map(noticeOf))].sort().join(`\n${'-'.repeat(80)}\n\n`);
}

export function noticeOf(folder) {
  const read = (file) => readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map(read);
  const withoutText = `By ${author?.name ?? author}. The package holds no licence text: see https://spdx.org/licenses/${license}`;
  return `${name} ${version} (${license})\n\n${texts.join('\n\n') || withoutText}\n`;
}
