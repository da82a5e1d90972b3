import { isBuiltin } from 'node:module';
import path from 'node:path';
import { groupBy, memoize } from '../../system/collections.ts';
import type { ResolveImport } from '../language.ts';
import type { RepoFiles } from '../pairing/repo-files.ts';
import { kindOfFolder } from '../paths/folders.ts';
import { folderOf, joinPath } from '../paths/segments.ts';
import { applyAliases, exportAliases, privateAliases, readJson, tsconfigAliases } from './manifests.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.vue', '.svelte'];
const COMPILED = /(\.d)?\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDER = /(^|\/)(dist|build|lib|out)\/((esm|cjs|es|src)\/)?/;
const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/;

export function createResolver(files: RepoFiles): ResolveImport {
  const tsconfig = memoize((file: string) => tsconfigAliases(files, file));
  const privates = memoize((manifest: string) => privateAliases(files, manifest));
  const exported = memoize((manifest: string) => exportAliases(files, manifest));
  let packages: Map<string, string[]> | undefined;

  function fileAt(target: string): string | undefined {
    const base = target.replace(/^\.$|^\.\/|\/$/g, '');
    if (files.has(base)) return base;
    for (const stem of [base, base.replace(COMPILED, ''), joinPath(base, 'index')]) {
      const extension = EXTENSIONS.find((extension) => files.has(stem + extension));
      if (extension) return stem + extension;
    }
    return undefined;
  }

  /** Build output is seldom tracked, so a path into it leads to the source that it is built from. */
  function firstFile(targets: string[]): string | undefined {
    for (const target of targets) {
      const file = fileAt(target) ?? fileAt(target.replace(OUTPUT_FOLDER, '$1src/'));
      if (file && !/\.d\.[cm]?ts$/.test(file)) return file;
    }
    return undefined;
  }

  function relative(importer: string, specifier: string): string | undefined {
    const target = path.posix.join(folderOf(importer), specifier);
    const manifest = path.posix.join(target, 'package.json');
    return firstFile([target]) ?? (files.has(manifest) ? firstFile(applyAliases(exported(manifest), '.')) : undefined);
  }

  function aliased(importer: string, specifier: string): string | undefined {
    const config = files.nearest(importer, ['tsconfig.json', 'jsconfig.json']);
    const manifest = files.nearest(importer, ['package.json']);
    // Bundlers' aliases are set in code that heal does not run. These are the customary ones.
    const customary = /^(?:[@~]|(\$lib))\/(.*)/.exec(specifier);
    const folders = customary?.[1] ? ['src/lib'] : ['src', ''];
    return firstFile([
      ...(config ? applyAliases(tsconfig(config), specifier) : []),
      ...(manifest ? applyAliases(privates(manifest), specifier) : []),
      ...(customary ? folders.map((folder) => joinPath(folderOf(manifest ?? ''), folder, customary[2] ?? '')) : []),
    ]);
  }

  function inWorkspace(specifier: string): string | undefined {
    packages ??= groupBy(files.named('package.json').filter(isOwnPackage), (file) =>
      String(readJson(files, file).name),
    );
    const name = PACKAGE_NAME.exec(specifier)?.[0] ?? '';
    const subpath = `.${specifier.slice(name.length)}`;
    return firstFile((packages.get(name) ?? []).flatMap((manifest) => applyAliases(exported(manifest), subpath)));
  }

  return (importer, written) => {
    const specifier = written.replace(/\?.*/, '');
    if (isBuiltin(specifier)) return [];
    const file = /^\.\.?(\/|$)/.test(specifier)
      ? relative(importer, specifier)
      : (aliased(importer, specifier) ?? inWorkspace(specifier));
    return file ? [file] : [];
  };
}

function isOwnPackage(manifest: string): boolean {
  const { foreign, testSupport } = kindOfFolder(folderOf(manifest));
  return !foreign && !testSupport;
}
