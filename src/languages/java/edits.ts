import type { EditRules, ImportedName, Iteration } from '../edits/rules.ts';
import { type Term, argumentsOf, fieldOf, findTerms, pathOf } from '../edits/term.ts';
import { checksOf } from './checks.ts';
import { readImport } from './imports.ts';
import { vocabulary } from './vocabulary.ts';

/** Comments and other annotations, which may stand before the one that matters. */
const LEAD = String.raw`^(?:@[\w.]+(?:\((?:"(?:\\.|[^"\\])*"|[^()"]|\([^()]*\))*\))?\s+|//.*\s+|(?:public|protected|private|static|final)\s+)*`;
const AROUND_TESTS = String.raw`@(?:[\w.]+\.)?(?:(?:Before|After)\w*|(?:Class)?Rule|RegisterExtension|(?:Mock|Spy|Mockito(?:Spy)?|Test)Bean|TestConfiguration|Configuration|DynamicPropertySource|Container|Override)\b`;

export const edits: EditRules = {
  vocabulary,
  lineComment: '//',
  importsOf,
  impliedNames,
  iterationOf,
  checksOf,
  swallows,
  hook: new RegExp(`${LEAD}(?:${AROUND_TESTS}|void (?:setUp|tearDown)\\(|\\{)`),
  // Spring's scan finds these among the test classes too, and puts them into every test's context.
  globalHook: new RegExp(
    `${LEAD}@(?:Configuration|Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|SpringBoot(?:Application|Configuration))\\b`,
  ),
  fails: /^(\w+\.)?fail\(|^throw\b/,
  inert: /^package\s|^;$/,
  exported: /^public\b/,
  skip: /^@([\w.]+\.)?(Ignore|Disabled(?!In(NativeImage|AotMode))|Enabled)|^@Test\(.*enabled=false|disabledWithoutDocker=true|^((\w+\.)*Assum(e|ptions)\.)?(assume([A-Z]\w*)?|assumingThat)$|^Assumptions\.abort$/,
  mock: /^(Mockito\.)?mock(Static|Construction)$|^System\.set(Property|Out|Err|In)$|^(Locale|TimeZone)\.setDefault$/,
  endsProcess: /^System\.exit$|^Runtime\.getRuntime\.(exit|halt)$/,
  switches: ['switch_expression'],
  sharesProcess: true,
};

function importsOf(term: Term): ImportedName[] | undefined {
  if (term.type !== 'import_declaration') return undefined;
  const { path, isWildcard } = readImport(term.text);
  if (isWildcard) return [{ source: path, name: '*', local: undefined, reaches: false, term }];
  const dot = path.lastIndexOf('.');
  const name = path.slice(dot + 1);
  return [{ source: path.slice(0, dot), name, local: name, reaches: false, term }];
}

/** `@MethodSource` names its method in a string. */
function impliedNames(term: Term): string[] {
  if (term.kind !== 'marker' || !/^@(Method|Field)Source\b/.test(term.text)) return [];
  return term.text.match(/(?<=")\w+(?=")/g) ?? [];
}

function iterationOf(term: Term, valueOf: (term: Term) => Term): Iteration | undefined {
  if (term.kind === 'marker') {
    const [table] = /^@(Value|Csv)Source\b/.test(term.text) ? findTerms(term, ({ kind }) => kind === 'list') : [];
    const parameters = fieldOf(term.parent?.parent, 'parameters')?.children ?? [];
    const columns = parameters.map((parameter) => fieldOf(parameter, 'name')?.text ?? '');
    // A comma inside single quotes belongs to its cell.
    const separator = term.text.startsWith('@Csv') ? /\s*,\s*(?=(?:[^']*'[^']*')*[^']*$)/ : undefined;
    return table && { table, columns, separator };
  }
  const over = term.type === 'enhanced_for_statement' ? fieldOf(term, 'value') : undefined;
  const table = over && rowsOf(valueOf(over));
  return table && { table, columns: [fieldOf(term, 'name')?.text ?? ''] };
}

function rowsOf(value: Term): Term | undefined {
  if (value.kind !== 'call') return value.kind === 'list' ? value : fieldOf(value, 'value');
  return /^((List|Set)\.of|(Arrays\.)?asList)$/.test(pathOf(value)) ? argumentsOf(value)[0]?.parent : undefined;
}

/** A failed assertion is an `Error`, which `catch (Exception e)` lets through. */
function swallows({ children }: Term): boolean {
  return children.some(
    ({ type, text }) =>
      type === 'catch_clause' &&
      /^[^)]*\b(Throwable|Error|Assertion(Failed)?Error|ComparisonFailure)\b/.test(text) &&
      !/\bthrow\b|\bfail\(/.test(text),
  );
}
