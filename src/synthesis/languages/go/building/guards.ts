// Guards in the repository's code stop a case before it reaches the machine, since a test that lands will run unconfined.
import { insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { lineageOf } from '../../../../languages/traits/rules.ts';
import { usualName } from '../source.ts';
import { around, isListed } from './probes.ts';

/** An ending for the case, a function of the executor around the call, or one around so many of its arguments. */
type Guard = 'blocked' | 'unsteady' | 'harmless' | 'clock' | [wrapper: string, count: number];

/** By import path and name. The first that matches holds. */
const GUARDS: [RegExp, Guard][] = [
  [/^os\.(Is\w+|FileMode|NewSyscallError|Expand|SameFile)$|^syscall\.(Errno|Signal)$/, 'harmless'],
  [/^os\.(Getenv|LookupEnv)$/, ['Variable', 1]],
  [/^os\.(Rename|Link|Symlink)$/, ['Path', 2]],
  [
    /^(os|io\/ioutil)\.(Open|OpenFile|Create|L?[sS]tat|Read(File|Dir|link)|WriteFile|Mkdir(All)?|Remove(All)?)$/,
    ['Path', 1],
  ],
  [/^path\/filepath\.(Walk|WalkDir|Glob|EvalSymlinks)$/, ['Path', 1]],
  [/^time\.(Now|Since|Until)$/, 'clock'],
  [/^time\.Sleep$/, ['Pause', 1]],
  [/^os\.(Get\w+|Hostname|User\w+|TempDir|Environ|ExpandEnv|Executable)$|^path\/filepath\.Abs$/, 'unsteady'],
  [/^math\/rand(\/v2)?\.(?!New)|^runtime\.(Num\w+|GOMAXPROCS|Version|ReadMemStats)$|^os\/user\./, 'unsteady'],
  [/^(os(\/exec|\/signal)?|syscall|plugin|net\/smtp|golang\.org\/x\/(sys\/\w+|term))\.|^io\/ioutil\.Temp/, 'blocked'],
  [/^(net|crypto\/tls)\.(Dial|Listen|Lookup|Resolve|Interface)|^database\/sql\.(Open|Register)/, 'blocked'],
  [/^net\/http\.(Get|Head|Post|PostForm|ListenAndServe\w*|Serve(TLS|File)?|Dir|Handle|HandleFunc)$/, 'blocked'],
  [/^log\.(Fatal|Set)|^log\/slog\.SetDefault|^flag\.(?!New)|^fmt\.Scan|\/template\.Parse(Files|Glob)$/, 'blocked'],
];
/** A library's code has no guards. These names are stopped before they run, and `executor/library.go` watches the rest. */
const LIBRARY =
  /^(Must|Plain)?(Dial|Connect|Open|Create|Remove|Delete|Mkdir|Copy|Move|Clone|Listen|Exec|Command|Run|Start|Load|Save|Fatal|Exit)(?![a-z])|File$|Dir$|^NewOsFs$/;
const METHOD = /\.(Do\(\w*[rR]eq\w*|ListenAndServe\w*\(|Dial\w*\(|Fatal\w*\()/y;

/** A look at the text that saves parsing most files. It errs towards yes, by trying each selected name on each import. */
export function mayNeedGuards(text: string, guarded: Set<string>): boolean {
  const imports = text.match(/^\s*import\s*(\([^]*?["`\n]\s*\)|.*)/gm)?.join() ?? '';
  const paths = imports.match(/(?<=["`])[\w./~+-]+(?=["`])/g) ?? [];
  const names = [...new Set(text.match(/(?<=\.\s*)[A-Z]\w*/g))];
  return (
    text.search(new RegExp(METHOD.source)) >= 0 ||
    paths.some((path) => names.some((name) => guardOf(path, name, guarded) !== 'harmless'))
  );
}

/** `guarded` has the import paths of the repository's own packages. */
export function guardsFor(root: SyntaxNode, guarded: Set<string>): Wrap[] {
  const imports = new Map(
    root.descendantsOfType('import_spec').map((spec) => {
      const path = (fieldText(spec, 'path') ?? '').slice(1, -1);
      return [fieldText(spec, 'name') ?? usualName(path), path];
    }),
  );
  return root.descendantsOfType('call_expression').flatMap((call) => {
    const callee = call.childForFieldName('function');
    if (callee?.type !== 'selector_expression') return [];
    const [operand, name] = [fieldText(callee, 'operand') ?? '', fieldText(callee, 'field') ?? ''];
    const path = imports.get(operand);
    if (path !== undefined && !isShadowed(operand, call)) return wrapsOf(guardOf(path, name, guarded), call, name);
    METHOD.lastIndex = operand.length;
    return METHOD.test(call.text) ? wrapsOf('blocked', call, name) : [];
  });
}

/** Only a parameter is looked for. A variable of a package's name is taken for the package, which is the safe side. */
const isShadowed = (name: string, call: SyntaxNode): boolean =>
  [...lineageOf(call)].some((node) =>
    partsOf(node.childForFieldName('parameters')).some((parameter) => fieldText(parameter, 'name') === name),
  );

function guardOf(path: string, name: string, guarded: Set<string>): Guard {
  const isLibrary = /^[^/]+\./.test(path) && !guarded.has(path);
  const known = GUARDS.find(([pattern]) => pattern.test(`${path}.${name}`))?.[1];
  return known ?? (isLibrary && LIBRARY.test(name) ? 'blocked' : 'harmless');
}

function wrapsOf(guard: Guard, call: SyntaxNode, name: string): Wrap[] {
  if (guard === 'harmless') return [];
  if (guard === 'clock') return [around(call, `healprobe.${name}(`, ')')];
  const args = partsOf(call.childForFieldName('arguments'));
  if (typeof guard !== 'string' && args.length >= guard[1])
    return args.slice(0, guard[1]).map((arg) => around(arg, `healprobe.${guard[0]}(`, ')'));
  const statement = [...lineageOf(call)].find(isListed);
  const ending = guard === 'unsteady' ? guard : 'blocked';
  return statement ? [insertion(statement.startIndex, `healprobe.Stop("${ending}");`)] : [];
}
