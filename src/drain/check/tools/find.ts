// Which of the known tools a project has for some files, and how to run them in a copy.
import path from 'node:path';
import { foldersUpFrom } from '../../../runners/programs.ts';
import type { Tree } from '../../../runners/runner.ts';
import { namesInFolder, readTextOrEmpty } from '../../../system/files.ts';
import { toRepoPath } from '../../../system/paths.ts';
import type { Tool, ToolSign } from './tool.ts';
import { TOOLS } from './tools.ts';

/** A tool, the package that it runs in, and the files there that it applies to. All are repository paths. */
export interface ToolUse {
  tool: Tool;
  folder: string;
  files: string[];
  /** What the tool's `aim` gave. */
  aimed?: string[];
}

export function toolsFor({ root }: Tree, files: string[]): ToolUse[] {
  const uses = new Map<string, ToolUse>();
  for (const file of files) {
    const found = TOOLS.filter((tool) => tool.files.test(file)).flatMap((tool) => {
      const home = foldersUpFrom(path.dirname(path.join(root, file)), root).find((folder) =>
        tool.signs.some((sign) => shows(folder, sign)),
      );
      return home === undefined ? [] : { tool, folder: toRepoPath(root, home) ?? '' };
    });
    const formatter = found.find(({ tool }) => tool.kind === 'format');
    for (const use of found.filter((each) => each === formatter || each.tool.kind !== 'format')) {
      const key = `${use.tool.name} ${use.tool.kind} ${use.folder}`;
      uses.set(key, { ...use, files: [...(uses.get(key)?.files ?? []), file] });
    }
  }
  return [...uses.values()];
}

/** Whether git, a formatter, a linter or a type checker may take orders from a file of this name. */
export function isSettingsFile(file: string): boolean {
  const name = path.posix.basename(file);
  const names = TOOLS.flatMap(({ signs }) => signs).map((sign) => (Array.isArray(sign) ? sign[0] : sign));
  return /^\.(?!(git)?keep$)/.test(name) || names.some((pattern) => pattern.test(name));
}

function shows(folder: string, sign: ToolSign): boolean {
  const [name, content] = Array.isArray(sign) ? sign : [sign];
  return filesIn(folder, name).some(([, text]) => content?.test(text) ?? true);
}

export function filesIn(folder: string, name: RegExp): [name: string, text: string][] {
  return namesInFolder(folder)
    .sort()
    .filter((entry) => name.test(entry))
    .map((entry) => [entry, readTextOrEmpty(folder, entry)]);
}
