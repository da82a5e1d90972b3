import type { Language } from '../language.ts';
import { createResolver } from './resolver.ts';

export const scala: Language = {
  id: 'scala',
  extensions: { scala: 'scala' },
  paths: {
    test: /\.test\.scala$/,
    // Below src/main, a `ColumnSpec` is part of the product.
    testOutsideSources: /[a-z\d](Spec|Suite|Tests?)\.scala$/,
    other: /^project\.scala$/,
    toolPath: /(^|\/)project\/[^/]+$/,
    outputFolder: /(^|\/)target\//,
  },
  naming: {
    affix: /(?<=.)(Spec|Suite|Tests?|IT|Specification|Properties|\.test)$/,
    folderModules: ['package'],
    manifests: ['build.sbt', 'pom.xml', 'build.gradle', 'build.gradle.kts', 'build.mill', 'build.sc'],
    defaultTestFile: (source) =>
      (source.includes('src/main/')
        ? source.replace('src/main/', 'src/test/')
        : source.replace(/^(src\/)?/, 'test/')
      ).replace(/\.scala$/, 'Spec.scala'),
  },
  project: {
    runnerConfiguration: /\.sbt$|(^|\/)(build\.(sc|mill)|project\/[^/]+)$/,
    dependencies: /(^|\/)build\.sbt$/,
    setUpFunctions: /^(init|(set_?up|tear_?down|before|after)\w*)$/i,
  },
  createResolver,
  syntax: async () => (await import('./syntax.ts')).syntax,
  traits: async () => (await import('./traits.ts')).traits,
  assertions: async () => (await import('./assertions/index.ts')).assertions,
  mutations: async () => (await import('./mutations.ts')).mutations,
  authoring: async () => (await import('./authoring.ts')).authoring,
  io: async () => (await import('./io.ts')).io,
  edits: async () => (await import('./edits.ts')).edits,
};
