import { components } from './components/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import type { Language } from './language.ts';
import { extensionOf } from './paths/segments.ts';
import { python } from './python/index.ts';
import { rust } from './rust/index.ts';
import { scala } from './scala/index.ts';

export const LANGUAGES: readonly Language[] = [javascript, components, python, rust, go, scala, java];

/** Programming languages that get history and coverage, but no functions. One of `LANGUAGES` overrides its entry. */
const WITHOUT_GRAMMAR: Record<string, string> = {
  astro: 'astro',
  c: 'c h',
  clojure: 'clj cljs cljc',
  coffeescript: 'coffee',
  cpp: 'cc cpp cxx c++ hh hpp hxx cu',
  crystal: 'cr',
  csharp: 'cs',
  cython: 'pyx',
  dart: 'dart',
  elixir: 'ex exs',
  elm: 'elm',
  erlang: 'erl hrl',
  fortran: 'f90 f95 f03',
  fsharp: 'fs',
  gleam: 'gleam',
  groovy: 'groovy',
  haskell: 'hs',
  julia: 'jl',
  kotlin: 'kt',
  lua: 'lua',
  nim: 'nim',
  'objective-c': 'm mm',
  ocaml: 'ml',
  perl: 'pl pm',
  php: 'php',
  powershell: 'ps1 psm1',
  r: 'r R',
  ruby: 'rb',
  shell: 'sh bash zsh bats',
  solidity: 'sol',
  swift: 'swift',
  'visual-basic': 'vb',
  zig: 'zig',
};

const languages = new Map<string, Language>();
const names = new Map<string, string>();
for (const [name, extensions] of Object.entries(WITHOUT_GRAMMAR)) {
  for (const extension of extensions.split(' ')) names.set(extension, name);
}
for (const language of LANGUAGES) {
  for (const [extension, name] of Object.entries(language.extensions)) {
    languages.set(extension, language);
    names.set(extension, name);
  }
}

/** Undefined unless heal has a grammar for the file. */
export function languageOf(path: string): Language | undefined {
  return languages.get(extensionOf(path));
}

/** Null unless the file is in a programming language, with a grammar or without. */
export function languageNameOf(path: string): string | null {
  return names.get(extensionOf(path)) ?? null;
}

export function isConstructor(name: string): boolean {
  return LANGUAGES.some(({ constructors }) => constructors?.includes(name));
}

/** The class for a constructor's symbol, and any other symbol as it is. */
export function calledAs(symbol: string): string {
  return symbol.replace(/\.(\w+)$/, (whole, name: string) => (isConstructor(name) ? '' : whole));
}
