import { fileNameOf, folderOf } from '../paths/segments.ts';
import { declaredName } from '../syntax/reading.ts';
import { type CallRules, preambleOf } from '../traits/rules.ts';

export const calls: CallRules = {
  // A method may serve an interface, and C, assembly or the linker may call a function with a directive.
  reach(fn, text) {
    const name = declaredName(fn) ?? '';
    if (fn.type !== 'function_declaration' || /^(main|init|_)$/.test(name) || /^\/\/(export|go:)/m.test(preambleOf(fn)))
      return undefined;
    if (!/^\p{Lu}/u.test(name)) return 'project';
    // A plug-in is a `main` package whose exports are looked up.
    return /^package main\b/m.test(text) ? undefined : 'importers';
  },
  isApplication: (path) => /(^|\/)internal\//.test(path),
  importedAs: (path) => fileNameOf(folderOf(path)),
  takesByName: () => true,
};
