import type { Language } from '../language.ts';
import { fileNameOf, folderOf, stemOf } from '../paths/segments.ts';
import { createResolver, FOLDER_MODULES } from './resolver.ts';

export const rust: Language = {
  id: 'rust',
  extensions: { rs: 'rust' },
  paths: {
    test: /^tests\.rs$|_tests\.rs$/,
    testSupport: /^test_?(utils?|helpers?|support)\.rs$/,
    otherOutsideSources: /^build\.rs$/,
    docModules: true,
    generated: /(^|[._])generated\.rs$|\.pb\.rs$/,
    outputFolder: /(^|\/)target\/(debug|release)\//,
  },
  naming: {
    affix: /_tests?$|^tests?_|^tests?$/,
    folderModules: FOLDER_MODULES,
    manifests: ['Cargo.toml'],
    fixedPlace: true,
    onlyInline: /(^|\/)(main\.rs$|src\/bin\/)/,
    defaultTestFile(source) {
      const stem = stemOf(source);
      return `tests/${stem === 'mod' ? fileNameOf(folderOf(source)) : stem}.rs`;
    },
  },
  project: {
    runnerConfiguration: /(^|\/)(Cargo\.(toml|lock)|build\.rs|rust-toolchain(\.toml)?|\.cargo\/.*|nextest\.toml)$/,
    dependencies: /(^|\/)Cargo\.toml$/,
    setUpFunctions: /^(init|(set_?up|tear_?down|before|after)\w*)$/i,
    programs: { files: /(^|\/)src\/(main|bin\/.*)\.rs$/, startedBy: /^cargo_bin/i },
    leftovers: ['Cargo.lock', '**/target/debug/', '**/target/llvm-cov-target/'],
    caches: /(^|\/)target\/?$/,
  },
  inlineTests: /#\[(cfg\(.*\btest\b|[\w:]*test\b)/,
  constructors: ['new'],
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
