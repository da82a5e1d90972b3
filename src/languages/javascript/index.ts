import type { Language } from '../language.ts';
import { isolation } from './isolation.ts';
import { createResolver } from './resolver.ts';

export const javascript: Language = {
  id: 'javascript',
  extensions: {
    js: 'javascript',
    jsx: 'javascript',
    mjs: 'javascript',
    cjs: 'javascript',
    ts: 'typescript',
    tsx: 'typescript',
    mts: 'typescript',
    cts: 'typescript',
  },
  paths: {
    test: /\.(tests?|spec|cy|(?<!config\.)e2e|e2e-spec|(test|spec)-d)\.\w+$|_(test|spec)\.\w+$/,
    testSupport:
      /^(setup-?[Tt]ests?|test[-_.]?([Ss]etup|[Uu]tils?|[Hh]elpers?)|(jest|vitest)[-.]setup)\.|\.(mock|fixture)s?\.\w+$/,
    testOutsideSources: /^(tests?|test-.+|.+-(test|spec))\.\w+$/,
    specFolders: true,
    generated: /[.-]min\.[cm]?js$|\.(bundle|chunk|umd)\.[cm]?js$|\.(generated|gen|pb)\.\w+$|_pb\.[jt]s$|^\.pnp\./,
    other:
      /\.d(\.\w+)?\.[cm]?ts$|\.(stories|story|bench|benchmark)\.\w+$|^(vite|vitest|jest|webpack|rollup|rolldown|babel|eslint|prettier|tailwind|postcss|playwright|tsup)\.config\./,
    otherOutsideSources: /\.(config|conf)\.([\w-]+\.)?\w+$|^(gulpfile|Gruntfile|webpack|vitest)\./,
    outputFolder: /(?<!(^|\/)(packages|apps|libs))(^|\/)(dist|build|out|coverage)\//,
  },
  naming: {
    affix: /[-_.](tests?|spec|cy|e2e|e2e-spec|(test|spec)-d)$|^test-|^tests?$/,
    folderModules: ['index'],
    manifests: ['package.json', 'deno.json'],
    defaultTestFile: (source) => source.replace(/\.\w+$/, '.test$&'),
  },
  project: {
    runnerConfiguration:
      /(^|\/)(__mocks__\/|node_modules\/|(package|[tj]sconfig[^/]*)\.json$|mocha\.opts$|jasmine\.json$|spec\/support\/jasmine\.\w+$|\.(mocha|babel|swc|nyc|c8|tap)rc|[^/]+\.(config|workspace|setup)\.\w+$|(setupTests|setup-?files?|global[-.]?(setup|teardown))\.\w+$)/i,
    dependencies: /(^|\/)(package(-lock)?\.json|pnpm-lock\.yaml)$/,
    typeTests: /\.(test|spec)-d\.\w+$/,
    leftovers: ['node_modules', '.nyc_output/', '*.tsbuildinfo'],
    caches: /(^|\/)\.(cache|vite(-temp)?)\/?$/,
    installed: /(^|\/)node_modules\//,
    isolation,
  },
  inlineTests: /\bimport\.meta\.vitest\b/,
  constructors: ['constructor'],
  createResolver,
  declarations: {
    names: ['package.json'],
    files: /(^|\/)((package|[tj]sconfig)\.json|(vite(st)?|jest)\.config\.\w+|\.(c8|nyc)rc(\.json)?)$/,
    reader: async () => (await import('./declarations.ts')).readDeclarations,
  },
  marks: async () => (await import('./marks.ts')).marks,
  syntax: async () => (await import('./syntax.ts')).syntax,
  assertions: async () => (await import('./assertions/index.ts')).assertions,
  mutations: async () => (await import('./mutations.ts')).mutations,
  conditions: async () => (await import('./conditions.ts')).conditions,
  authoring: async () => (await import('./authoring.ts')).authoring,
  io: async () => (await import('./io.ts')).io,
  edits: async () => (await import('./edits.ts')).edits,
  traits: async () => (await import('./traits.ts')).traits,
};
