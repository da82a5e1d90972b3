import { parameterListOf, unwrap } from '../../../languages/javascript/expressions.ts';
import { CLASSES, FUNCTIONS, LOOPS } from '../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { ancestorsOf, fieldText, partsOf } from '../../../languages/syntax/reading.ts';
import type { Branch } from '../../model/subject.ts';
import { markerOf, PROBES, SEARCHES } from './executor/messages.ts';
import { branchesOfCase, branchesOfTest } from './naming.ts';
import { insertion, type Wrap } from '../../../languages/mutations/wraps.ts';

const STATEMENTS = [
  ...LOOPS,
  ...['expression', 'return', 'throw', 'if', 'switch', 'try', 'break', 'continue'].map((kind) => `${kind}_statement`),
  'lexical_declaration',
  'variable_declaration',
];
/** A statement without a semicolon may end in a line comment. */
const CLOSE = '\n}';
const COMPARISON = /^([=!]==?|[<>]=?)$/;
const ARITHMETIC = /^([-+*/%]|\*\*)=?$/;
const LOGICAL = /^(&&|\|\||\?\?)$/;

const around = ({ startIndex, endIndex }: SyntaxNode, before: string, after = ''): Wrap => ({
  start: startIndex,
  end: endIndex,
  before,
  after,
});
const through = (node: SyntaxNode, probe: string, ...leading: number[]): Wrap =>
  around(node, ` ${PROBES}.${probe}(${leading.map((id) => `${id},`).join('')}(`, '))');

/** A crash that is caught and thrown again is still a crash. */
function isPassedOn(thrown: SyntaxNode): boolean {
  const name = unwrap(thrown).text;
  const handler = thrown.closest(FUNCTIONS);
  const isRejection = /\.(catch|then)$/.test(fieldText(handler?.parent?.parent, 'function') ?? '');
  const [parameter] = parameterListOf(handler);
  return (
    ancestorsOf(thrown, 'catch_clause').some((clause) => fieldText(clause, 'parameter') === name) ||
    (isRejection && (fieldText(parameter, 'pattern') || parameter?.text) === name)
  );
}

/** What every module gets: markers, fuel for loops and calls, and a note of each `throw`. */
export function guardsOf(root: SyntaxNode, module: number): Wrap[] {
  const fuel = `${PROBES}.fuel();`;
  return root.descendantsOfType([...FUNCTIONS, ...CLASSES, ...LOOPS, 'throw_statement']).flatMap((node): Wrap[] => {
    const body = node.childForFieldName('body');
    const [thrown] = node.type === 'throw_statement' ? partsOf(node) : [];
    if (thrown) return isPassedOn(thrown) ? [] : [through(thrown, 'thrown')];
    if (!body) return [];
    if (LOOPS.includes(node.type)) return [around(body, `{${fuel}`, CLOSE)];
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

/** Not what runs only as the file loads, nor what cannot have a statement before it. */
function isProbed(node: SyntaxNode): boolean {
  const holder = node.parent as SyntaxNode;
  if (!STATEMENTS.includes(node.type) || isDirective(node)) return false;
  if (holder.type === 'for_statement') return node === holder.childForFieldName('body');
  return !/^(program|export_statement|labeled_statement|ambient_declaration)$/.test(holder.type);
}

/** Markup that shows only under a condition has lines of its own, as a statement does. */
function isChosenMarkup(node: SyntaxNode): boolean {
  const whole = node.parent?.type === 'parenthesized_expression' ? node.parent : node;
  const holder = whole.parent as SyntaxNode;
  return node.type.startsWith('jsx') && /^(binary|ternary)_expression$/.test(holder.type) && node.line > holder.line;
}

function atStartOf(body: SyntaxNode, call: string): Wrap {
  if (body.type !== 'statement_block') return around(body, `(${call},`, ')');
  const first = partsOf(body).find((part) => !isDirective(part));
  return insertion(first?.startIndex ?? body.endIndex - 1, `${call};`);
}

function before(statement: SyntaxNode, call: string): Wrap {
  const isInList = /^(statement_block|switch_case|switch_default)$/.test(statement.parent?.type ?? '');
  return isInList ? around(statement, `${call};`) : around(statement, `{${call};`, CLOSE);
}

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
      'call_expression',
      'jsx_element',
      'jsx_self_closing_element',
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
    const body = FUNCTIONS.includes(node.type) ? node.childForFieldName('body') : isChosenMarkup(node) && node;
    if (!body && !isProbed(node)) return false;
    this.wraps.push(body ? atStartOf(body, call) : before(node, call));
    return true;
  }

  private watch(node: SyntaxNode): void {
    const condition = node.childForFieldName('condition');
    if (condition)
      this.condition(condition.type === 'expression_statement' ? partsOf(condition)[0] : condition, 'test');
    else if (node.type === 'switch_statement') this.switchCases(node);
    else if (node.type === 'call_expression') this.search(node);
    else if (/^(binary|augmented_assignment)_expression$/.test(node.type)) this.operation(node);
    else if (node.type === 'template_substitution' && node.parent?.parent?.type !== 'call_expression')
      this.operands('joined', partsOf(node));
  }

  /** A probe in an optional chain would end it. */
  private search(call: SyntaxNode): void {
    const callee = call.childForFieldName('function');
    const [owner, method = ''] = [callee?.childForFieldName('object'), fieldText(callee, 'property')];
    const list = call.childForFieldName('arguments');
    const [first] = list?.type === 'arguments' ? partsOf(list) : [];
    if (!Object.hasOwn(SEARCHES, method) || !owner || !first || first.type === 'spread_element') return;
    if (owner.type === 'super' || callee?.text.includes('?.')) return;
    this.wraps.push(through(owner, 'searcher'), around(first, ` ${PROBES}.sought('${method}',(`, '))'));
  }

  private operation(node: SyntaxNode): void {
    const [left, operator, right] = ['left', 'operator', 'right'].map((field) => node.childForFieldName(field));
    if (!left || !operator || !right) return;
    const sign = operator.text;
    if (LOGICAL.test(sign)) this.condition(left, sign === '??' ? 'present' : 'test');
    else if (COMPARISON.test(sign))
      this.wraps.push(around(node, ` ${PROBES}.compare(${this.site(node)},`, ')'), {
        ...around(operator, ''),
        text: `,'${sign}',`,
      });
    else if (ARITHMETIC.test(sign))
      this.operands(sign.startsWith('+') ? 'joined' : 'number', sign.endsWith('=') ? [right] : [left, right]);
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
      this.branches.push(...branchesOfCase(subject, value, this.branches.length));
    }
  }

  private site(condition: SyntaxNode): number {
    return this.branches.push(...branchesOfTest(condition, this.branches.length)) / 3 - 1;
  }
}
