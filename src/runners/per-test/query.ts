import { HealError } from '../../system/errors.ts';
import { isWithin } from '../../system/paths.ts';
import type { TestReach } from '../../store/per-test.ts';

export interface Question {
  /** A test's name or file, or else a part of a name. */
  test?: string | undefined;
  /** `file:symbol`, a file or folder, or a symbol with or without its class. */
  target?: string | undefined;
}

/** The entries that the question is about, cut down to the names and targets that it asks for. */
export function answer(tests: TestReach[], { test, target }: Question): TestReach[] {
  const named = test === undefined ? tests : withName(tests, test);
  if (target === undefined) return named;
  return named
    .map((each) => ({ ...each, targets: each.targets.filter((reached) => isMeant(reached, target)) }))
    .filter(({ targets }) => targets.length > 0);
}

function withName(tests: TestReach[], typed: string): TestReach[] {
  const tries: ((name: string, file: string) => boolean)[] = [
    (name, file) => file === typed || ` > ${name}`.endsWith(` > ${typed}`),
    (name, file) => `${file} > ${name}`.toLowerCase().includes(typed.toLowerCase()),
  ];
  for (const matches of tries) {
    const found = tests
      .map((test) => ({ ...test, names: test.names.filter((name) => matches(name, test.file)) }))
      .filter(({ names }) => names.length > 0);
    if (found.length > 0) return found;
  }
  throw new HealError('no_such_test', `No recorded test is called ${typed}.`, 'Give a part of its name, or its file.');
}

function isMeant(reached: string, typed: string): boolean {
  const [, file = reached, symbol = ''] = /^(.*?\.\w+):(.+)$/.exec(reached) ?? [];
  const [, typedFile, typedSymbol = typed] = /^(.*?\.\w+):(.+)$/.exec(typed) ?? [];
  const isFile = (wanted: string): boolean =>
    isWithin(wanted.replace(/^\.\/|\/$/g, ''), file) || file.endsWith(`/${wanted}`);
  const isSymbol = `.${symbol}.`.includes(`.${typedSymbol}.`);
  return typedFile === undefined ? isFile(typed) || isSymbol : isFile(typedFile) && isSymbol;
}
