import { SyntaxLimitError } from '../../languages/limits.ts';
import { parseFile } from '../../languages/parse.ts';
import { survey } from '../../languages/syntax/survey.ts';
import { readTextOrEmpty } from '../../system/files.ts';

/** Tells whether a line of a source file is inside a `#[cfg(test)]` item or a test. */
export async function testCodeIn(file: string): Promise<(line: number) => boolean> {
  const text = readTextOrEmpty(file);
  try {
    const parsed = text.includes('test') ? await parseFile(file, text) : undefined;
    const nodes = parsed ? survey(parsed).testCode : [];
    const spans = nodes.map((node) => [node.line, node.endLine] as const);
    return (line) => spans.some(([first, last]) => first <= line && line <= last);
  } catch (error) {
    if (error instanceof SyntaxLimitError) return () => false;
    throw error;
  }
}
