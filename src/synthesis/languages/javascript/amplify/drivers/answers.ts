// What the mocks answer: all that the code reads, so that it runs through, and then nothing where a guard asks.
import { argumentsOf } from '../../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../../languages/javascript/nodes.ts';
import type { ParsedFile, SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import type { Draft, Edit } from '../../../../amplify/draft.ts';
import { piecesOf, replaced } from '../../../../amplify/pieces.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { wordsOf } from '../../../../inputs/vocabulary.ts';
import { combined, listOf, NUMBER, withField } from '../../../../model/clues.ts';
import { ANY, type Shape, type Slot } from '../../../../model/shapes.ts';
import { completionOf } from '../stubs.ts';
import type { Kit } from './kit.ts';
import { handleIn, type ImportedCall, type Mocking } from './mocks.ts';
import { bindingOf, holderOf } from './reads.ts';
import { type Variation, variationsOf } from './variations.ts';

interface Answer {
  call: ImportedCall;
  slot: Slot;
  /** The statement up to its value. */
  start: string;
  /** The code leaves early if there is one, as for a name that is taken. */
  isUnwanted: boolean;
}

/** A draft's first steps are these answers, in their order. */
export class Answers {
  private readonly all: Answer[];
  private readonly fn: SyntaxNode;
  private readonly file: ParsedFile;
  private readonly kit: Kit;

  constructor(mocking: Mocking | undefined, fn: SyntaxNode, file: ParsedFile, kit: Kit) {
    this.fn = fn;
    this.file = file;
    this.kit = kit;
    const calls = mocking?.calls ?? [];
    const read = calls.filter(({ node }) => holderOf(node)?.type !== 'expression_statement');
    this.all = read.map((call) => {
      const name = bindingOf(call.node)?.text ?? '';
      const isRepeated = read.some(
        (other) => other !== call && other.local + other.members === call.local + call.members,
      );
      const isAsync =
        call.node.parent?.type === 'await_expression' ||
        (call.node.closest(FUNCTIONS)?.text.startsWith('async') && holderOf(call.node)?.type !== 'variable_declarator');
      return {
        call,
        slot: { name: /^[\w$]+$/.test(name) ? name : '', shape: shapeOf(call, kit) },
        start: `${this.mockOf(call, mocking as Mocking)}.mock${isAsync ? 'Resolved' : 'Return'}Value${isRepeated ? 'Once' : ''}(`,
        isUnwanted: exitsIn(call.node.closest(FUNCTIONS)).some((exit) => fieldText(exit, 'condition') === `(${name})`),
      };
    });
  }

  steps(): string[] {
    return this.all.map((answer) => `${answer.start}${answer.isUnwanted ? 'null' : this.valueOf(answer)})`);
  }

  /** The `others` change the input. Each edit comes without the answers that lie past the exit which it aims at. */
  edits(draft: Draft, wants: Wants, others: Variation[]): Edit[] {
    const sampler = this.kit.samplerFor(this.file);
    const pieces = piecesOf(draft, { completionOf });
    const own = this.all.flatMap((answer, at): Variation[] => {
      const piece = draft.setUp[at]?.text.startsWith(answer.start) ? pieces[at] : undefined;
      const [call] = piece?.root.descendantsOfType('call_expression') ?? [];
      const [value] = partsOf(call?.childForFieldName('arguments'));
      if (!piece || !value) return [];
      const { name: key, shape } = answer.slot;
      const isOwn = (name: string): boolean =>
        bindingOf(answer.call.node)
          ?.text.split(/[^\w$]+/)
          .includes(name) ?? false;
      const guards = wants.guards.filter(({ node, names }) =>
        [...names, ...node.text.split(/[^\w$]+/)].some((name) => name && isOwn(name)),
      );
      const thing = wordsOf(/(\w+)\.\w+$/.exec(answer.call.members)?.[1] ?? key) || 'result';
      const isTested = new RegExp(`[!(]${key}(\\)| [=!]=| [&|?])|\\b${key}\\?\\.`).test(
        answer.call.node.closest(FUNCTIONS)?.text ?? '',
      );
      const [text, says] =
        value.type === 'null'
          ? [this.valueOf(answer), `when the ${thing} exists already`]
          : ['null', `when no ${thing} is found`];
      const flips =
        /^\w+$/.test(key) && shape.kind !== 'list' && isTested
          ? [{ draft: replaced(piece, value, text), says, weight: 8, key }]
          : [];
      return [
        ...flips,
        ...variationsOf(piece, value, answer.slot, {
          wants: { ...wants, guards },
          sampler,
          isLoose: true,
          isAnswer: true,
        }),
      ];
    });
    return [...own, ...others].flatMap((edit) => [this.shortened(edit), edit]);
  }

  private shortened(edit: Variation): Edit {
    const exit = exitsIn(this.fn).find((one) =>
      fieldText(one, 'condition')
        ?.split(/[^\w$]+/)
        .includes(edit.key),
    );
    const isPast = (text: string, at: number): boolean => {
      const answer = this.all[at];
      return (
        exit !== undefined &&
        answer !== undefined &&
        text.startsWith(answer.start) &&
        answer.call.position > exit.endIndex
      );
    };
    return { ...edit, draft: { ...edit.draft, setUp: edit.draft.setUp.filter(({ text }, at) => !isPast(text, at)) } };
  }

  /** A record holds only what the code reads, which is less than its type asks for. */
  private valueOf({ slot }: Answer): string {
    const text = this.kit.samplerFor(this.file).sample(slot, true);
    const isCast = this.kit.styleOf(this.file).isTyped && text.includes('{');
    return isCast ? `${text} as ${this.kit.habits.text.includes(' as any') ? 'any' : 'never'}` : text;
  }

  private mockOf(call: ImportedCall, { model }: Mocking): string {
    const { kit, file } = this;
    const handle = handleIn(model, call, kit.sources);
    if (handle) return handle + call.members;
    const mock = kit.loans.lend(file, call.local, call.source) + call.members;
    return kit.styleOf(file).isTyped || model.text.includes('.mocked(')
      ? `${kit.mocksFor(file)}.mocked(${mock})`
      : mock;
  }
}

/** The `if` statements that end in a `throw` or a `return`. */
const exitsIn = (fn: SyntaxNode | null): SyntaxNode[] =>
  (fn?.descendantsOfType('if_statement') ?? []).filter((statement) => {
    const body = statement.childForFieldName('consequence');
    return /^(throw|return)_/.test((body?.type === 'statement_block' ? partsOf(body).at(-1) : body)?.type ?? '');
  });

/** By what is read of it and what the query selects, or else by the method's name. */
function shapeOf({ node, local, members }: ImportedCall, { reads }: Kit): Shape {
  const binding = bindingOf(node);
  const read = binding ? reads.of(binding).shape : ANY;
  const method = wordsOf(members.split('.').at(-1) || local);
  const selection = partsOf(argumentsOf(node)[0]).find((pair) => fieldText(pair, 'key') === 'select');
  const selected = partsOf(selection?.childForFieldName('value'))
    .filter((pair) => fieldText(pair, 'value') === 'true')
    .map((pair) => withField(fieldText(pair, 'key') ?? '', ANY));
  if (/\bcount\b/.test(method)) return NUMBER;
  if (read.kind === 'record') return combined('', [read, ...selected]).shape;
  if (!/^(any|boolean|union)$/.test(read.kind)) return read;
  if (/^(is|has|can|exists|verify|compare)\b/.test(method))
    return { kind: 'literal', value: { kind: 'boolean', value: true } };
  const record = combined('', selected.length > 0 ? selected : [withField('id', ANY)]).shape;
  return /\b(many|all|list)\b/.test(method) ? listOf(record) : record;
}
