import path from 'node:path';
import type { ProjectView } from '../../generators/generator.ts';

const MAX_TEXTS = 200;
const MAX_LENGTH = 32;
/** A name, a call, an option or a command, which a README quotes as often as it quotes input. */
const CODE = /^[\w$.]*[a-z][\w$]*$|[(){}`'"]|^--|^(npm|npx|yarn|pnpm) |^\.{1,2}\//;

export function readmeOf(folder: string, { snapshot }: ProjectView): string | undefined {
  return snapshot.files.find((file) => /^readme\.md$/i.test(path.posix.relative(folder, file.path)))?.path;
}

/** The strings in its examples, and the spans of its prose that look like data. */
export function textsIn(markdown: string): string[] {
  const parts = markdown.split(/^```.*$/m);
  const texts = parts.flatMap((part, at) => {
    const isCode = at % 2 === 1;
    const lines = isCode ? part.replace(/^.*\b(require\(|import ).*$/gm, '') : part;
    const found = [...lines.matchAll(isCode ? /(['"])([^'"\\\n]+)\1/g : /(`)([^`\n]+)`/g)].map(
      (match) => match[2] as string,
    );
    return isCode ? found : found.filter((text) => !CODE.test(text));
  });
  return [...new Set(texts)].filter(({ length }) => length <= MAX_LENGTH).slice(0, MAX_TEXTS);
}
