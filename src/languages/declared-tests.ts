import { parseFile } from './parse.ts';
import type { TestDeclaration } from './syntax/declarations.ts';

/** None for a file with no grammar. */
export async function declaredTests(file: string, text: string): Promise<TestDeclaration[]> {
  const parsed = await parseFile(file, text);
  return parsed?.syntax.findTests(parsed.root) ?? [];
}
