import type { Language } from '../language.ts';
import { createResolver } from './resolver.ts';

export const java: Language = {
  id: 'java',
  extensions: { java: 'java' },
  paths: {
    test: /[a-z\d](Tests?|TestCase|IT|ITCase)\.java$|^Test[A-Z]\w*\.java$/,
    shipped: /(^|\/)src\/main\//,
    other: /^(package|module)-info\.java$/,
    outputFolder: /(^|\/)(target|build)\/(generated|classes)[\w-]*\//,
  },
  naming: {
    affix: /(?<=.)((Integration|Unit)?Tests?|TestCase|IT|ITCase)$|^Test(?=[A-Z])(?!.*(Tests?|IT)$)/,
    folderModules: [],
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    defaultTestFile: (source) =>
      (source.startsWith('src/main/')
        ? source.replace(/^src\/main\/[^/]+\//, 'src/test/java/')
        : source.replace(/^(src\/)?/, 'test/')
      ).replace(/\.java$/, 'Test.java'),
  },
  project: {
    runnerConfiguration:
      /(^|\/)(pom\.xml|[\w.-]+\.gradle(\.kts)?|(gradle|junit-platform)\.properties|testng\.xml|\.mvn\/.+|module-info\.java)$|(^|\/)src\/test\/resources\/(META-INF\/services\/|mockito-extensions\/|(application|bootstrap)\.(properties|ya?ml)$)/,
    dependencies: /(^|\/)(pom\.xml|build\.gradle(\.kts)?|libs\.versions\.toml)$/,
    sharesFolder: true,
    setUpFunctions: /^(init|set_?up|tear_?down|clean_?up|before|after)\w*$/i,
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
