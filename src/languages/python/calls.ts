import { folderOf, joinPath, stemOf } from '../paths/segments.ts';
import { importedAs } from '../product/import-names.ts';
import { declaredName } from '../syntax/reading.ts';
import type { CallRules } from '../traits/rules.ts';

const LOOKS_UP_NAMES = /\b(globals|locals|vars|eval)\(|\bsys\.modules\b/;

export const calls: CallRules = {
  // A decorated function has another parent, and a method may be a framework's hook.
  reach(fn, text) {
    const name = declaredName(fn) ?? '';
    if (fn.parent?.type !== 'module' || /^(__|pytest_)/.test(name) || LOOKS_UP_NAMES.test(text)) return undefined;
    return name.startsWith('_') ? 'project' : 'importers';
  },
  isApplication(path, files) {
    const launcher = files.nearest(path, ['manage.py', 'Procfile', 'wsgi.py', 'setup.py', 'setup.cfg']);
    if (launcher === undefined || stemOf(launcher) === 'setup') return false;
    const manifest = files.nearest(path, ['pyproject.toml']);
    return (
      !files.has(joinPath(folderOf(launcher), 'setup.py')) &&
      !(manifest && files.read(manifest)?.includes('[build-system]'))
    );
  },
  importedAs,
  takesByName(specifier, _, imported) {
    const member = specifier.split(':')[1];
    return member !== undefined && member !== '*' && member !== importedAs(imported);
  },
};
