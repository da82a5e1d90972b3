import { importedAs } from '../product/import-names.ts';
import type { CallRules } from '../traits/rules.ts';
import { asObject, readJson } from './manifests.ts';

/** In a file with neither, a function is a global that a page may call. */
const IS_MODULE = /^(export|import)\s|\bmodule\.exports\b/m;

export const calls: CallRules = {
  reach(fn, text) {
    const declaration = fn.parent?.type === 'variable_declarator' ? fn.parent.parent : fn;
    if (
      !declaration?.type.endsWith('_declaration') ||
      !IS_MODULE.test(text) ||
      /\beval\(|\bimport\.meta\.vitest\b/.test(text)
    )
      return undefined;
    const holder = declaration.parent;
    if (holder?.type === 'program') return 'file';
    // A file with a default export may be a framework's page, whose other exports are its hooks.
    const isNamedExport =
      holder?.type === 'export_statement' && holder.parent?.type === 'program' && !/^export\s+default\b/m.test(text);
    return isNamedExport ? 'importers' : undefined;
  },
  isApplication(path, files) {
    const manifest = files.nearest(path, ['package.json']);
    const json = manifest === undefined ? {} : readJson(files, manifest);
    const isPublished = ['exports', 'types', 'typings', 'module', 'files'].some((key) => key in json);
    return json.private === true && 'start' in asObject(json.scripts) && !isPublished;
  },
  importedAs,
  takesByName(specifier, text) {
    const before = text
      .split(specifier)
      .slice(0, -1)
      .filter((part) => /['"]$/.test(part));
    return before.every((part) => /\bimport\s*(type\s*)?\{[^{}]*\}\s*from\s*['"]$/.test(part.slice(-2000)));
  },
};
