import fs from 'node:fs';
import path from 'node:path';
import type { Brief } from '../../../generators/brief.ts';
import type { CallPlace } from '../../../generators/generator.ts';
import type { ParsedFile } from '../../../languages/parse.ts';
import { readTextOrEmpty } from '../../../system/files.ts';
import { toRepoPath } from '../../../system/paths.ts';
import { createTemporaryFolder } from '../../../system/temporary-folder.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import { startHarness } from '../../harness/harness.ts';
import { CannotTest, type Subject } from '../../model/subject.ts';
import { parsed, someFiles } from '../../reading/examples.ts';
import type { GeneratorLanguage } from '../language.ts';
import { probesFor } from './building/probes.ts';
import { type Build, buildProgram } from './building/program.ts';
import { Toolchain } from './building/toolchain.ts';
import { Catalogue } from './catalogue.ts';
import type { Inspection, InspectionRequest } from './messages.ts';
import { branchesIn, namingFor, show, showCalls } from './naming.ts';
import { constantsIn, NEEDS, read, samplesIn } from './reading.ts';
import { headersIn } from './requests.ts';
import { runtimeFor } from './runtime.ts';
import { writeTests } from './writing/test-file.ts';

type Opened = Omit<Subject, 'needs'>;

export const go: GeneratorLanguage = {
  read,
  needs: NEEDS,
  async open(brief, file, mutants, place) {
    const temporary = createTemporaryFolder(place.tree.root, place.tree.cache);
    try {
      const subject = await open(brief, file, mutants, place, new Toolchain(place, temporary.path));
      const close = (): void => {
        subject.close();
        temporary.remove();
      };
      return { ...subject, close };
    } catch (error) {
      temporary.remove();
      throw error;
    }
  },
};

async function open(
  brief: Brief,
  file: ParsedFile,
  mutants: Mutant[],
  place: CallPlace,
  tools: Toolchain,
): Promise<Opened> {
  const { own, local, catalogue } = await inspect(file, tools);
  const { wraps: probes, conditions } = probesFor(file.root, new Set(catalogue.inspection.plain));
  place.progress(`building ${own.ImportPath}`);
  const { program, switches } = await buildProgram({ file, own, local, catalogue, probes, mutants }, tools);
  const folder = path.posix.dirname(file.path);
  const runtime = runtimeFor({ program, cwd: folder, init: { switches, headers: headersIn(file.text) } }, catalogue);
  const { harness } = await startHarness(runtime, file.path, [], place);
  const root = fs.realpathSync(place.tree.root);
  const tests = someFiles([brief.test_file, ...place.snapshot.testsUsing(file.path)]);
  const trees = tests.flatMap((test) => parsed(file, readTextOrEmpty(root, test)) ?? []);
  const { entries, membersOf, signatureOf } = catalogue;
  return {
    ...harness,
    entries,
    membersOf,
    signatureOf,
    ...constantsIn(file.root),
    branches: branchesIn(conditions),
    examples: [],
    samples: trees.flatMap((tree) => samplesIn(tree, catalogue)),
    oddities: [],
    show,
    showCalls,
    nameOf: ({ kind, path: names }, type) => (kind === 'method' ? [type, ...names] : names).join('.'),
    naming: namingFor(catalogue),
    write: (planned) =>
      writeTests(planned, {
        brief,
        file,
        root,
        place,
        catalogue,
        packageName: own.Name,
        format: (source) => tools.inspector('format', source),
      }),
  };
}

async function inspect(file: ParsedFile, tools: Toolchain): Promise<Pick<Build, 'own' | 'local' | 'catalogue'>> {
  const [target, name] = [path.join(tools.tree.root, file.path), path.basename(file.path)];
  const packages = await tools.packagesFor(target, file.text);
  const own = packages.pop();
  const { Module, GoFiles = [], CgoFiles = [] } = own ?? {};
  if (CgoFiles.includes(name)) throw new CannotTest('its file uses cgo');
  if (!own || !Module || !GoFiles.includes(name)) throw new CannotTest('its file is not built on this machine');
  const local = packages.filter(({ Dir, Module: home }) => {
    const folder = home && toRepoPath(tools.tree.root, Dir);
    return folder !== undefined && !/(^|\/)(vendor|pkg\/mod)\//.test(folder);
  });
  const request: InspectionRequest = {
    importPath: own.ImportPath,
    target,
    text: file.text,
    others: [...GoFiles, ...CgoFiles].flatMap((each) => (each === name ? [] : path.join(own.Dir, each))),
    exports: Object.fromEntries(packages.map(({ ImportPath, Export = '' }) => [ImportPath, Export])),
    local: local.map(({ ImportPath }) => ImportPath),
  };
  const inspection = JSON.parse(await tools.inspector('inspect', JSON.stringify(request))) as Inspection;
  // Go takes a module that names no version for one of 1.16.
  const version = Number(/^1\.(\d+)/.exec(Module.GoVersion ?? '1.16')?.[1]);
  return { own: { ...own, Module }, local, catalogue: new Catalogue(inspection, file, version) };
}
