// One test program holds the target's file with its probes and all its mutants. No file of the project is changed.
import fs from 'node:fs';
import path from 'node:path';
import { switchOf } from '../../../../languages/go/schemata.ts';
import { applyWraps, insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import { type ParsedFile, parseFile, type SyntaxNode } from '../../../../languages/parse.ts';
import { onDisk } from '../../../../runners/tree.ts';
import { readTextOrEmpty } from '../../../../system/files.ts';
import type { Mutant } from '../../../../verify/mutants/mutants.ts';
import { readSource, type Source } from '../../../../verify/mutants/source.ts';
import { Schemata } from '../../../../verify/mutation/schemata.ts';
import type { Catalogue } from '../catalogue.ts';
import { glueFor } from './glue.ts';
import { guardsFor, mayNeedGuards } from './guards.ts';
import { type GoPackage, LANGUAGE_FLAG, sourcesOf, succeeded, type Toolchain } from './toolchain.ts';

export interface Build {
  file: ParsedFile;
  own: GoPackage & Required<Pick<GoPackage, 'Module'>>;
  /** The repository's other packages that it depends on. */
  local: GoPackage[];
  catalogue: Catalogue;
  probes: Wrap[];
  mutants: Mutant[];
}

/** Each try leaves out the mutants that the compiler refused in the last. */
const MAX_TRIES = 5;
const SETS_UP = /^func (TestMain|init)\(/m;

const guardedIn = ({ local }: Build): Set<string> => new Set(local.map(({ ImportPath }) => ImportPath));

/** Gives the program, and the number that switches each mutant on. Throws CannotTest. */
export async function buildProgram(build: Build, tools: Toolchain): Promise<{ program: string; switches: object }> {
  const { file, own, mutants } = build;
  const executor = `${own.Module.Path}/healprobe`;
  const texts = await surroundingsOf(build, executor, tools);
  const target = path.join(own.Dir, path.basename(file.path));
  const wraps = [
    ...build.probes,
    ...guardsFor(file.root, guardedIn(build)),
    ...importing(executor, file.root),
    insertion(file.text.length, `\nfunc ${switchOf(file.path)}(number int) bool { return healprobe.Is(number) }\n`),
  ];
  const source = (await readSource(file.path, file.text)) as Source;
  const rules = {
    ...source.rules,
    schemata: source.rules.schemata && { ...source.rules.schemata, runtime: () => wraps },
  };
  let sites = 0;
  const schemata = new Schemata({ ...source, rules }, mutants, () => ++sites);
  const program = path.join(tools.folder, 'executor');
  const flags = [
    `-gcflags=${executor}=${LANGUAGE_FLAG}`,
    '-gcflags=-e',
    `-ldflags=${await tools.linkerFlags()}`,
    '-vet=off',
  ];
  for (let tries = 1; ; tries++) {
    const { text } = schemata.variantFor({ choice: '', log: '' });
    const result = await tools.go(['test', '-c', ...flags, '-o', program, own.Dir], texts.set(target, text));
    if (result.exitCode === 0 || schemata.isEmpty) {
      succeeded(result, "its package does not build with heal's probes");
      return { program, switches: Object.fromEntries(mutants.map((each) => [each.id, schemata.numberOf(each)])) };
    }
    // The compiler names the file that stands in.
    const message = result.stderr.replace(/^\S*\/\d+\.go:/gm, `${path.basename(target)}:`);
    if (tries >= MAX_TRIES || !schemata.dropBlamed(text, message)) schemata.dropAll();
  }
}

/** All that differs from the project, besides the target's file. */
async function surroundingsOf(build: Build, executor: string, tools: Toolchain): Promise<Map<string, string>> {
  const { own, local, catalogue } = build;
  const read = (file: string): string => readTextOrEmpty(onDisk(tools.tree, file));
  const texts = new Map<string, string>();
  for (const file of sourcesOf('executor'))
    texts.set(path.join(own.Module.Dir, 'healprobe', path.basename(file)), fs.readFileSync(file, 'utf8'));
  for (const file of [own, ...local].flatMap(({ Dir, GoFiles = [] }) => GoFiles.map((name) => path.join(Dir, name)))) {
    const text = read(file);
    const root = mayNeedGuards(text, guardedIn(build)) ? (await parseFile(file, text))?.root : undefined;
    const guards = root ? guardsFor(root, guardedIn(build)) : [];
    if (root && guards.length > 0) texts.set(file, applyWraps(text, [...guards, ...importing(executor, root)]));
  }
  // The package's tests only slow the build, unless they set something up that a new test will meet too.
  const tests = [...(own.TestGoFiles ?? []), ...(own.XTestGoFiles ?? [])].map((name) => path.join(own.Dir, name));
  if (!tests.some((file) => SETS_UP.test(read(file)))) for (const file of tests) texts.set(file, '');
  const importPath = own.ImportPath;
  return texts.set(
    path.join(own.Dir, 'heal_glue_test.go'),
    glueFor(catalogue, { name: own.Name, executor, importPath }),
  );
}

function importing(executor: string, root: SyntaxNode): Wrap[] {
  const clause = root.namedChildren.find(({ type }) => type === 'package_clause');
  return [
    insertion(clause?.endIndex ?? 0, `; import healprobe "${executor}"`),
    insertion(root.tree.text.length, '\nvar _ = healprobe.At\n'),
  ];
}
