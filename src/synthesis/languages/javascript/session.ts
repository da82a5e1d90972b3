import fs from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../../system/paths.ts';
import type { CallPlace } from '../../../generators/generator.ts';
import { Executor } from '../../harness/client.ts';
import { type Case, type Outcome, LOST } from '../../model/cases.ts';
import { type Outside, readsOutside, screened } from '../../model/outside.ts';
import { CannotTest, type Edit } from '../../model/subject.ts';
import type { Callee } from '../../model/values.ts';
import type { Program } from './compile.ts';
import type { InitMessage, Reply, Request, InitReply } from './executor/messages.ts';

const HEAP_MB = 256;

/** A program, loaded in a confined Node process. */
export class Session {
  readonly members = new Map<string, Callee[]>();
  /** The regular expressions that the modules built as they loaded, which no reading of the code shows. */
  patterns: string[] = [];
  private readonly program: Program;
  private readonly paths: string[];
  private readonly executor: Executor;
  private readonly variants = new Map<Edit, { id: number; sentTo?: number }>();

  constructor(program: Program, target: string, surfaces: string[], place: CallPlace, outside: Outside) {
    this.program = program;
    const root = fs.realpathSync(place.tree.root);
    this.paths = [root, process.execPath];
    const permission = process.allowedNodeEnvironmentFlags.has('--permission')
      ? '--permission'
      : '--experimental-permission';
    // Packages are reached through links that may lead anywhere, so the executor itself decides what may be read.
    const args = [
      permission,
      '--allow-fs-read=*',
      '--no-warnings',
      `--max-old-space-size=${HEAP_MB}`,
      packagePath('dist/javascript-executor.cjs'),
    ];
    const init: InitMessage = {
      root,
      target,
      surfaces,
      modules: program.modules,
      privateNames: [...program.privateNames],
      outside,
    };
    this.executor = new Executor(
      { tree: place.tree, program: process.execPath, args, cwd: path.join(root, place.suite.folder), env: {} },
      init,
    );
  }

  async start(): Promise<Callee[]> {
    const initReply = await this.executor.start<InitReply>();
    if (initReply && 'entries' in initReply) {
      this.patterns = initReply.patterns;
      return initReply.entries;
    }
    this.close();
    if (initReply?.refused !== undefined) throw new CannotTest(readsOutside(initReply.refused));
    throw new CannotTest(`its file does not load in a confined process (${initReply?.error ?? 'the process ended'})`);
  }

  async run(cases: Case[], edit?: Edit, together = false): Promise<Outcome[]> {
    const request = (some: Case[]): Request => ({
      cases: some,
      together,
      ...(edit && { variant: this.variantOf(edit) }),
    });
    const replies = await this.executor.each<Case, Reply>(cases, request, edit ? 1 : 2);
    return replies.map((reply) => {
      if (!reply) return LOST;
      const { members, ...outcome } = reply;
      for (const [type, callees] of Object.entries(members ?? {})) this.members.set(type, callees);
      const { linesOf } = this.program.tracing;
      if (outcome.thrown) outcome.thrown.line = linesOf[outcome.thrown.line ?? -1]?.[0] ?? 0;
      const lines = [...new Set(outcome.lines.flatMap((probe) => linesOf[probe] ?? []))];
      return screened({ ...outcome, lines }, this.paths);
    });
  }

  close(): void {
    this.executor.close();
  }

  private variantOf(edit: Edit): NonNullable<Request['variant']> {
    const { id, sentTo } = this.variants.get(edit) ?? { id: this.variants.size };
    const { generation } = this.executor;
    this.variants.set(edit, { id, sentTo: generation });
    return sentTo === generation ? { id } : { id, code: this.program.variantOf(edit) };
  }
}
