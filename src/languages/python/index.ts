import type { Language } from '../language.ts';
import { fileNameOf, folderOf, stemOf } from '../paths/segments.ts';
import { createResolver, MANIFESTS, SETTINGS } from './resolver.ts';

export const python: Language = {
  id: 'python',
  extensions: { py: 'python' },
  paths: {
    test: /^test_.*\.py$|_tests?\.py$|^tests\.py$/,
    testSupport: /^conftest\.py$/,
    testOutsideSources: /^test\.py$/,
    collectedByName: true,
    generated: /_pb2(_grpc)?\.py$/,
    other: /^(noxfile|fabfile|dodo|versioneer|hatch_build|gunicorn\.conf)\.py$/,
    toolPath: /^((packages|libs|apps|services|plugins)\/[^/]+\/|(python|backend|server)\/)?(setup|manage)\.py$/,
    outputFolder: /(^|\/)(build\/lib[^/]*|\.tox|\.eggs)\//,
  },
  naming: {
    affix: /^tests?_|_tests?$|^tests?$/,
    folderModules: ['__init__'],
    manifests: [...MANIFESTS, 'manage.py'],
    defaultTestFile(source) {
      const name = stemOf(source) === '__init__' ? fileNameOf(folderOf(source)) : stemOf(source);
      return `tests/test_${name.replace(/^_+|_+$/g, '').replaceAll('-', '_') || 'init'}.py`;
    },
  },
  project: {
    runnerConfiguration:
      /(^|\/)((conftest|sitecustomize|usercustomize|noxfile)\.py|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|\.coveragerc|[^/]+\.pth)$/,
    dependencies: /(^|\/)(pyproject\.toml|requirements[^/]*\.txt)$/,
    loadedWith: ['__init__.py', 'conftest.py'],
    packageFile: '__init__.py',
    leftovers: ['__pycache__/', '.pytest_cache/', '.mypy_cache/', '.ruff_cache/', '.hypothesis/', '.coverage'],
    caches: /(^|\/)(__pycache__|\.\w+_cache)\/?$/,
    installed: /(^|\/)\.?venv\//,
  },
  constructors: ['__init__', '__new__'],
  createResolver,
  declarations: {
    names: SETTINGS,
    files: /(^|\/)(pyproject\.toml|setup\.(cfg|py)|(tox|pytest)\.ini|\.coveragerc)$/,
    reader: async () => (await import('./declarations.ts')).readDeclarations,
  },
  marks: async () => (await import('./marks.ts')).marks,
  syntax: async () => (await import('./syntax.ts')).syntax,
  traits: async () => (await import('./traits.ts')).traits,
  assertions: async () => (await import('./assertions/index.ts')).assertions,
  mutations: async () => (await import('./mutations.ts')).mutations,
  conditions: async () => (await import('./conditions.ts')).conditions,
  authoring: async () => (await import('./authoring.ts')).authoring,
  io: async () => (await import('./io.ts')).io,
  edits: async () => (await import('./edits.ts')).edits,
};
