// Calls that give the text of a file or of a function.
import type { Effect } from '../../assertions/dialect.ts';
import { findIn, keyword, textOf, type Symbolic } from '../../assertions/values.ts';

export function readText(call: Symbolic): Effect | undefined {
  const { is, name, path, parts, of } = call;
  const [first, mode] = parts;
  if (is !== 'call') return undefined;
  if (/^inspect\.getsource(lines)?\(\)$/.test(path))
    return first?.origin === 'production' ? { is: 'source' } : undefined;
  if (/^((io|codecs)\.)?open\(\)$/.test(path) && first)
    return /[wax]/.test(textOf(mode) ?? '') ? undefined : { is: 'read', from: [first] };
  if (/^(read_text|read_bytes|open)$/.test(name) && of?.of) return { is: 'read', from: [of.of] };
  return first && path.startsWith('subprocess.') ? readSearch(call, first) : undefined;
}

function readSearch(call: Symbolic, command: Symbolic): Effect | undefined {
  if (!findIn(command, (word) => /^(git )?(grep|rg|cat)\b/.test(textOf(word) ?? ''))) return undefined;
  const throws = call.name.startsWith('check_') || keyword(call, 'check')?.literal === true;
  return { is: 'read', from: [command], checks: throws && call.discarded };
}
