// The tier that suits a function, from its text and what its file imports.
import type { TestTier } from '../../generators/brief.ts';
import { knownIo } from '../../languages/io/known-io.ts';
import { isPage, withoutCommentLines } from '../../languages/lexical.ts';

export interface Fit {
  tier: TestTier;
  /** The imported client of a database, cache or queue that the function seems to use. */
  service: string | undefined;
}

interface FunctionText {
  file: string;
  /** The function with its decorators, and the whole file. */
  own: string;
  text: string;
  imports: string[];
}

export async function fitOf({ file, own, text, imports }: FunctionText): Promise<Fit> {
  const io = await knownIo();
  const code = withoutCommentLines(own);
  const client = imports.find((name) => !name.startsWith('.') && io.matches('serviceClient', name));
  const service = client !== undefined && io.matches('usesService', code) ? client : undefined;
  if (io.matches('servesPage', code) || isPage(file, code, own === text)) {
    return { tier: 'e2e', service };
  }
  return { tier: service !== undefined || io.matches('usesMachine', code) ? 'integration' : 'unit', service };
}
