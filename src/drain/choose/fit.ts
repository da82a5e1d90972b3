// The tier that suits a function, from its text and what its file imports.
import type { TestTier } from '../../generators/brief.ts';
import { knownIo } from '../../languages/io/known-io.ts';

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

const PAGE_FILE = /(^|\/)(pages|routes)\/|(^|\/)(\+page|\+server|page|route)\.\w+$|\.(vue|svelte|astro)$/;

export async function fitOf({ file, own, text, imports }: FunctionText): Promise<Fit> {
  const io = await knownIo();
  const code = own.replace(/("""|''')[^]*?\1|^\s*(\/\/|\/?\*|#).*/gm, '');
  const client = imports.find((name) => !name.startsWith('.') && io.matches('serviceClient', name));
  const service = client !== undefined && io.matches('usesService', code) ? client : undefined;
  if (io.matches('servesPage', code) || (PAGE_FILE.test(file) && (own === text || /^\s*export\b|<\/\w/m.test(code)))) {
    return { tier: 'e2e', service };
  }
  return { tier: service !== undefined || io.matches('usesMachine', code) ? 'integration' : 'unit', service };
}
