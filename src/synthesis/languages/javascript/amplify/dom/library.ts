// Testing Library as the project's tests use it: where its names come from, and what they render with.
import { argumentsOf } from '../../../../../languages/javascript/expressions.ts';
import type { ParsedFile } from '../../../../../languages/parse.ts';
import { fieldText } from '../../../../../languages/syntax/reading.ts';
import { once } from '../../../../../system/collections.ts';
import { type Draft, textOf } from '../../../../amplify/draft.ts';
import { literalOf } from '../../reading/notation.ts';
import type { Habits, Source, TestFile } from '../drivers/habits.ts';
import type { Loans } from '../drivers/loans.ts';

const PACKAGE = '@testing-library/react';
const USER_EVENT = '@testing-library/user-event';
const RENDERS = /(?<![\w$.])(await )?(\w*[rR]ender\w*)\(\s*</g;
const MAX_MODELS = 12;
const MAX_WRAPPERS = 2;

export interface Renderer {
  name: string;
  source: Source;
  isAwaited: boolean;
  options?: string;
}

export class TestingLibrary {
  private readonly habits: Habits;
  private readonly loans: Loans;

  constructor(habits: Habits, loans: Loans) {
    this.habits = habits;
    this.loans = loans;
  }

  isThere = once((): boolean => this.habits.dependsOn(PACKAGE));

  hasUserEvent = once((): boolean => this.habits.dependsOn(USER_EVENT));

  /** Having the package does not mean that the tests load it. */
  hasMatchers = once((): boolean => /\.(toBeInTheDocument|toHaveTextContent|toBeVisible)\(/.test(this.habits.text));

  /** The test files that render, the nearest first. */
  models = once((): TestFile[] => this.habits.filesWith(/[rR]ender\w*\(\s*<|renderHook\(/, MAX_MODELS));

  /** The library's own `render` comes first, then the project's wrappers, which bring its providers. */
  renderers(): Renderer[] {
    const used = this.models().flatMap((model) =>
      [...model.text.matchAll(RENDERS)].flatMap(([, awaits, name = '']) => {
        const source = this.habits.sourceIn(model, name);
        return source ? { name, source, isAwaited: awaits !== undefined } : [];
      }),
    );
    const isWrapper = ({ source: { file, imported } }: Renderer): boolean =>
      file !== undefined && this.habits.sources.exportOf(file, imported) !== undefined;
    const plain = used.find((one) => !isWrapper(one)) ?? {
      name: 'render',
      source: { specifier: PACKAGE, imported: 'render' },
    };
    const wrappers = new Map(
      used
        .filter(isWrapper)
        .reverse()
        .map((one) => [one.name, one]),
    );
    wrappers.delete(plain.name);
    const wrapped = [...wrappers.values()].slice(-MAX_WRAPPERS);
    const withOptions = wrapped.flatMap((one) => this.optionsOf(one.name).map((options) => ({ ...one, options })));
    return [{ ...plain, isAwaited: false }, ...wrapped, ...withOptions];
  }

  /** The literal settings that tests give a wrapper, such as `{ user: null }`. */
  private optionsOf(name: string): string[] {
    const given = this.models().flatMap(({ root }) =>
      root
        .descendantsOfType('call_expression')
        .flatMap((call) => (fieldText(call, 'function') === name && argumentsOf(call)[1]) || []),
    );
    const literal = given.filter((node) => node.type === 'object' && literalOf(node));
    return [...new Set(literal.map(({ text }) => text.replace(/,?\s+\}$/, ' }').replace(/\s+/g, ' ')))].slice(
      0,
      MAX_WRAPPERS,
    );
  }

  /** Whether the draft renders. If so, its file can have the library's names. */
  isUsedBy(draft: Draft): boolean {
    if (!this.isThere() || !/[rR]ender\w*\(|\(\s*<[A-Z]|\bscreen\./.test(textOf(draft))) return false;
    this.lendTo(draft.seed.file);
    return true;
  }

  private lendTo(file: ParsedFile): void {
    for (const name of ['screen', 'waitFor', 'fireEvent', 'act', 'renderHook', 'cleanup'])
      this.loans.lend(file, name, this.usualSourceOf(name) ?? { specifier: PACKAGE, imported: name });
    this.loans.lend(
      file,
      'userEvent',
      this.usualSourceOf('userEvent') ?? { specifier: USER_EVENT, imported: 'default' },
    );
  }

  private usualSourceOf(name: string): Source | undefined {
    return this.models().flatMap((model) => this.habits.sourceIn(model, name) ?? [])[0];
  }
}
