import type { Language } from '../language.ts';
import { createResolver } from './resolver.ts';

export const go: Language = {
  id: 'go',
  extensions: { go: 'go' },
  paths: {
    test: /_test\.go$/,
    testSupport: /^export_test\.go$|^mock_.*(?<!_test)\.go$|_mock\.go$/,
    collectedByName: true,
    docModules: true,
    generated: /\.(pb|pb\.\w+|gen)\.go$|_generated\.go$|^zz_generated/,
    other: /^(_.*|magefile\.go)$/,
  },
  naming: {
    affix: /(_(internal|external|integration|unit))?_test$/,
    folderModules: [],
    manifests: ['go.mod'],
    besideOnly: true,
    fixedPlace: true,
    defaultTestFile: (source) => source.replace(/\.go$/, '_test.go'),
  },
  project: {
    runnerConfiguration: /(^|\/)go\.(mod|sum|work)$/,
    dependencies: /(^|\/)go\.mod$/,
    sharesFolder: true,
    moduleRoot: 'go.mod',
    setUpFunctions: /^(TestMain|init|(set_?up|tear_?down|before|after)\w*)$/i,
  },
  createResolver,
  marks: async () => (await import('./marks.ts')).marks,
  syntax: async () => (await import('./syntax.ts')).syntax,
  traits: async () => (await import('./traits.ts')).traits,
  assertions: async () => (await import('./assertions/index.ts')).assertions,
  mutations: async () => (await import('./mutations.ts')).mutations,
  authoring: async () => (await import('./authoring.ts')).authoring,
  io: async () => (await import('./io.ts')).io,
  edits: async () => (await import('./edits.ts')).edits,
};
