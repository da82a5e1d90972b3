// Calls that give the text of a file or of a function.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import { textOf, type Symbolic } from '../../assertions/values.ts';

const SEARCH = /^\s*(git )?(grep|rg|cat|sed|awk)\b/;

export function readText(call: Symbolic, site: CallSite): Effect | undefined {
  const read = call.origin === 'production' ? undefined : readFile(call, site);
  if (read) return read;
  const printed = printedBy(call);
  return printed && isProductionFunction(printed, site) ? { is: 'source' } : undefined;
}

function readFile({ name, path, parts }: Symbolic, { discarded }: CallSite): Effect | undefined {
  const [first] = parts;
  if (!first) return undefined;
  if (/^read(Text)?File(Sync)?$/.test(name) || path === 'Bun.file()') return { is: 'read', from: [first] };
  const command = textOf(first) ?? textOf(first.parts[0]) ?? '';
  if (!/^(exec|spawn)/.test(name) || !SEARCH.test(command)) return undefined;
  return { is: 'read', from: parts.slice(0, 2), checks: discarded && /^exec(File)?Sync$/.test(name) };
}

/** What the call turns into a string. `Object.prototype.toString` gives only its type. */
function printedBy({ name, path, parts, of }: Symbolic): Symbolic | undefined {
  if (path.startsWith('Object.')) return undefined;
  if (path === 'String()' || path.endsWith('toString.call()')) return parts[0];
  return name === 'toString' ? of?.of : undefined;
}

function isProductionFunction({ is, name, file, path }: Symbolic, site: CallSite): boolean {
  if (is !== 'member' || file === undefined || path.includes('()') || !/^\w+$/.test(name)) return false;
  const declaration = `\\b(function\\s*\\*?|class)\\s*${name}\\b|\\b${name}\\s*=\\s*(async\\s*)?(function\\b|(\\([^)]*\\)|\\w+)[^=;\\n]*=>)`;
  return path.includes('.prototype.') || new RegExp(declaration).test(site.read(file) ?? '');
}
