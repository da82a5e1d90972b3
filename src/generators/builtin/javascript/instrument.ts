import { unwrap } from '../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../languages/syntax/reading.ts';
import type { Branch } from '../model/subject.ts';
import { markerOf, PROBES } from './executor/messages.ts';
import { branchesOf, branchesOfCase } from './phrases.ts';
import { CLASSES, FUNCTIONS, LOOPS } from './reading/node-types.ts';
import { insertion, type Wrap } from './wraps.ts';

const STATEMENTS = [
  ...LOOPS,
  ...['expression', 'return', 'throw', 'if', 'switch', 'try', 'break', 'continue'].map((kind) => `${kind}_statement`),
  'lexical_declaration',
  'variable_declaration',
];
const COMPARISON = /^([=!]==?|[<>]=?)$/;
const LOGICAL = /^(&&|\|\||\?\?)$/;

const around = ({ startIndex, endIndex }: SyntaxNode, before: string, after = ''): Wrap => ({
  start: startIndex,
  end: endIndex,
  before,
  after,
});
const through = (node: SyntaxNode, probe: string, ...leading: number[]): Wrap =>
  around(node, ` ${PROBES}.${probe}(${leading.map((id) => `${id},`).join('')}(`, '))');

/** What every module gets: markers, fuel for loops and calls, and a note of each `throw`. */
export function guardsOf(root: SyntaxNode, module: number): Wrap[] {
  const fuel = `${PROBES}.fuel();`;
  return root.descendantsOfType([...FUNCTIONS, ...CLASSES, ...LOOPS, 'throw_statement']).flatMap((node): Wrap[] => {
    const body = node.childForFieldName('body');
    const [thrown] = node.type === 'throw_statement' ? partsOf(node) : [];
    if (thrown) return [through(thrown, 'thrown')];
    if (!body) return [];
    if (LOOPS.includes(node.type)) return [around(body, `{${fuel}`, '}')];
    const marker = markerOf(module, node.startIndex);
    if (CLASSES.includes(node.type)) return [insertion(body.startIndex, marker)];
    const parameters = node.childForFieldName('parameters');
    const marked = insertion(
      parameters ? parameters.endIndex - 1 : (node.childForFieldName('parameter')?.endIndex ?? body.startIndex),
      marker,
    );
    const first = body.type === 'statement_block' ? partsOf(body).find((part) => !isDirective(part)) : undefined;
    return first ? [marked, insertion(first.startIndex, fuel)] : [marked];
  });
}

const isDirective = (node: SyntaxNode): boolean =>
  node.type === 'expression_statement' && node.firstNamedChild?.type === 'string';

/** What the target's file gets besides: a probe on each statement and condition. */
export class Tracing {
  readonly wraps: Wrap[] = [];
  readonly branches: Branch[] = [];
  /** For each statement's probe, its lines without those of the statements inside it. */
  readonly linesOf: number[][] = [];

  constructor(root: SyntaxNode) {
    const owners = new Map<number, number>();
    const types = [
      ...STATEMENTS,
      ...FUNCTIONS,
      'ternary_expression',
      'binary_expression',
      'augmented_assignment_expression',
      'template_substitution',
    ];
    for (const node of root.descendantsOfType(types)) {
      if (!node.isNamed) continue;
      const id = this.linesOf.length;
      if (this.probe(node, id)) {
        this.linesOf.push([node.line]);
        for (let line = node.line + 1; line <= node.endLine; line++) owners.set(line, id);
        owners.delete(node.line);
      }
      this.watch(node);
    }
    for (const [line, id] of owners) this.linesOf[id]?.push(line);
  }

  private probe(node: SyntaxNode, id: number): boolean {
    const call = `${PROBES}.statement(${id})`;
    const holder = node.parent?.type ?? '';
    const body = FUNCTIONS.includes(node.type) ? node.childForFieldName('body') : undefined;
    if (body) {
      const first = partsOf(body).find((part) => !isDirective(part));
      this.wraps.push(
        body.type === 'statement_block'
          ? insertion(first?.startIndex ?? body.endIndex - 1, `${call};`)
          : around(body, `(${call},`, ')'),
      );
      return true;
    }
    if (
      !STATEMENTS.includes(node.type) ||
      isDirective(node) ||
      /^(program|export_statement|labeled_statement|ambient_declaration)$/.test(holder)
    )
      return false;
    if (holder === 'for_statement' && node !== node.parent?.childForFieldName('body')) return false;
    const isInList = /^(statement_block|switch_case|switch_default)$/.test(holder);
    this.wraps.push(isInList ? around(node, `${call};`) : around(node, `{${call};`, '}'));
    return true;
  }

  private watch(node: SyntaxNode): void {
    const condition = node.childForFieldName('condition');
    const [left, right] = ['left', 'right'].map((field) => node.childForFieldName(field));
    const operator = node.childForFieldName('operator');
    if (condition)
      this.condition(condition.type === 'expression_statement' ? partsOf(condition)[0] : condition, 'test');
    else if (node.type === 'switch_statement') this.switchCases(node);
    else if (node.type === 'template_substitution' && node.parent?.parent?.type !== 'call_expression')
      this.operands('joined', partsOf(node));
    else if (!left || !right || !operator || !node.type.endsWith('_expression')) return;
    else if (LOGICAL.test(operator.text)) this.condition(left, operator.text === '??' ? 'present' : 'test');
    else if (COMPARISON.test(operator.text)) {
      this.wraps.push(around(node, ` ${PROBES}.compare(${this.site(node)},`, ')'), {
        ...around(operator, ''),
        text: `,'${operator.text}',`,
      });
    } else if (/^([-+*/%]|\*\*)=?$/.test(operator.text)) {
      this.operands(
        operator.text.startsWith('+') ? 'joined' : 'number',
        node.type === 'binary_expression' ? [left, right] : [right],
      );
    }
  }

  private operands(probe: string, nodes: SyntaxNode[]): void {
    const isUnknown = (node: SyntaxNode): boolean =>
      !/^(number|string|template_string|binary_expression|unary_expression)$/.test(unwrap(node).type);
    this.wraps.push(...nodes.filter(isUnknown).map((node) => through(node, probe)));
  }

  /** Comparisons, and the left of a logical operator, get their probes as the walk meets them. */
  private condition(written: SyntaxNode | undefined | null, probe: string): void {
    const node = written && unwrap(written);
    if (!node || /^(empty_statement|;|true)$/.test(node.type)) return;
    const operator = fieldText(node, 'operator') ?? '';
    if (operator === '!') this.condition(node.childForFieldName('argument'), probe);
    else if (node.type === 'binary_expression' && LOGICAL.test(operator))
      this.condition(node.childForFieldName('right'), probe);
    else if (!COMPARISON.test(operator)) this.wraps.push(through(node, probe, this.site(node)));
  }

  private switchCases(statement: SyntaxNode): void {
    const subject = partsOf(statement.childForFieldName('value'))[0];
    if (!subject) return;
    this.wraps.push(through(subject, 'switchOn', statement.startIndex));
    for (const value of partsOf(statement.childForFieldName('body')).flatMap(
      (part) => part.childForFieldName('value') ?? [],
    )) {
      this.wraps.push(through(value, 'caseOf', this.branches.length / 3, statement.startIndex));
      this.branches.push(...branchesOfCase(subject, value));
    }
  }

  private site(condition: SyntaxNode): number {
    return this.branches.push(...branchesOf(condition, this.branches.length)) / 3 - 1;
  }
}
