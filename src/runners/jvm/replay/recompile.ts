// Compiles changed files by themselves. That counts only with flags under which their built text gives the build's own
// classes, byte for byte: a weaver, a generator or another compiler shows up there.
import fs from 'node:fs';
import path from 'node:path';
import { readBytesIfPresent } from '../../../system/files.ts';
import type { ProcessResult } from '../../../system/process.ts';
import type { Job } from '../../runner.ts';
import { filesIn } from '../../scratch/contents.ts';
import { onDisk } from '../../tree.ts';
import { QUICK_START, javacOf, jvmEnvironment } from '../jdk.ts';
import type { Sources } from '../sources.ts';
import type { Launch } from './launch.ts';
import type { BuiltState } from './state.ts';

/** Class files, by the path that a run knows. */
export type Patch = Map<string, Buffer>;

interface Recipe {
  flags: string[];
  /** The folder in which the build keeps these classes. */
  output: string;
}

const CONSTANT_TYPE = '(?:boolean|byte|char|short|int|long|float|double|String)';
/** Up to the first semicolon outside a literal. */
const VALUE = String.raw`\s*=(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|[^;])*;`;
/** javac copies these into the classes that use them. An interface's fields need no `final`. */
const CONSTANT = new RegExp(String.raw`\bfinal\s+(?:static\s+)?${CONSTANT_TYPE}\s+\w+${VALUE}`, 'g');
const INTERFACE_CONSTANT = new RegExp(String.raw`\b${CONSTANT_TYPE}\s+[A-Z][A-Z_\d]*${VALUE}`, 'g');
/** Java N writes classes of version N + 44. */
const VERSION_OFFSET = 44;

export class Recompiler {
  private readonly launch: Launch;
  private readonly state: BuiltState;
  private readonly recipes = new Map<string, Recipe | undefined>();
  /** A file with switches stays the same for many runs. */
  private last: { key: string; result: Patch | ProcessResult } | undefined;

  constructor(launch: Launch, state: BuiltState) {
    this.launch = launch;
    this.state = state;
  }

  /** The new classes, or javac's refusal. Undefined when only the build can tell. */
  async compile(job: Job, sources: Sources, files: string[]): Promise<Patch | ProcessResult | undefined> {
    if (files.length === 0) return new Map();
    const texts = files.map((file) => sources.textOf(file));
    const key = JSON.stringify([files, texts]);
    if (this.last?.key === key) return this.last.result;
    if (files.some((file, at) => changesConstant(this.state.bytesOf(file)?.toString() ?? '', texts[at] ?? '')))
      return undefined;
    const group = files.join('\0');
    if (!this.recipes.has(group)) this.recipes.set(group, await this.findRecipe(job, sources, files));
    const recipe = this.recipes.get(group);
    if (!recipe) return undefined;
    const places = files.map((file) => path.join(job.tree.root, file));
    this.last = { key, result: await this.javac(job, recipe, places) };
    return this.last.result;
  }

  private async findRecipe(job: Job, sources: Sources, files: string[]): Promise<Recipe | undefined> {
    const built = (file: string): Buffer | undefined => readBytesIfPresent(onDisk(job.tree, file));
    const name = `${sources.classesOf(files[0] as string)[0]?.replaceAll('.', '/')}.class`;
    const output = this.launch.classpath.find((entry) => fs.existsSync(onDisk(job.tree, path.join(entry, name))));
    if (output === undefined) return undefined;
    const originals = files.map((file) => {
      const place = path.join(fs.mkdtempSync(path.join(job.workFolder, 'built')), path.posix.basename(file));
      fs.writeFileSync(place, this.state.bytesOf(file) ?? '');
      return place;
    });
    for (const flags of likelyFlags(built(path.join(output, name)) as Buffer)) {
      const patch = await this.javac(job, { flags, output }, originals);
      if (patch instanceof Map && [...patch].every(([file, bytes]) => built(file)?.equals(bytes)))
        return { flags, output };
    }
    return undefined;
  }

  private async javac(job: Job, { flags, output }: Recipe, files: string[]): Promise<Patch | ProcessResult> {
    const { home, compilePath } = this.launch;
    const folder = fs.mkdtempSync(path.join(job.workFolder, 'classes'));
    // Lombok changes the class itself. Other processors write files beside it, which stay as they are.
    const lombok = compilePath.find((entry) => /^lombok-\d.*\.jar$/.test(path.basename(entry)));
    const args = [
      ...QUICK_START.map((flag) => `-J${flag}`),
      ...['-J-Duser.language=en', '-nowarn', '-Xmaxerrs', '1000', '-encoding', 'UTF-8', '-implicit:none', ...flags],
      ...(lombok ? ['-processorpath', lombok] : ['-proc:none']),
      ...['-d', folder, '-sourcepath', folder, '-cp', [output, ...compilePath].join(path.delimiter), ...files],
    ];
    const result = await job.exec(javacOf(home), args, jvmEnvironment(job.tree));
    if (result.exitCode !== 0) return result;
    const made = filesIn(folder, '', Infinity);
    return new Map(made.map((name) => [path.join(output, name), fs.readFileSync(path.join(folder, name))]));
  }
}

function changesConstant(built: string, changed: string): boolean {
  const constantsOf = (text: string): string[] =>
    [CONSTANT, ...(/\binterface\b/.test(built) ? [INTERFACE_CONSTANT] : [])].flatMap((each) => text.match(each) ?? []);
  const kept = new Set(constantsOf(changed));
  return constantsOf(built).some((constant) => !kept.has(constant));
}

/** Read off one of the build's classes, the likeliest first. */
function likelyFlags(sample: Buffer): string[][] {
  const release = `${sample.readUInt16BE(6) - VERSION_OFFSET}`;
  const levels = [
    ['--release', release],
    ['-source', release, '-target', release],
  ];
  const names = sample.includes('MethodParameters') ? [['-parameters'], []] : [[], ['-parameters']];
  return names.flatMap((own) => levels.map((level) => ['-g', ...level, ...own]));
}

/** Puts the classes in the build's own folder for the length of `work`, so that nothing finds a class twice. */
export async function withPatch<Result>({ tree }: Job, patch: Patch, work: () => Promise<Result>): Promise<Result> {
  const earlier = [...patch].map(([file, bytes]) => {
    const place = onDisk(tree, file);
    const aside = fs.existsSync(place) ? `${place}.built` : undefined;
    if (aside) fs.renameSync(place, aside);
    fs.writeFileSync(place, bytes);
    return { place, aside };
  });
  try {
    return await work();
  } finally {
    for (const { place, aside } of earlier) {
      if (aside && fs.existsSync(aside)) fs.renameSync(aside, place);
      else fs.rmSync(place, { force: true });
    }
  }
}
