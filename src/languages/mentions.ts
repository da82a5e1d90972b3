// What a line of text says about the way to a function. The commit hook has no time to parse every file that names one.
import type { FunctionOutline } from './outline.ts';
import { extensionOf } from './paths/segments.ts';
import { namesInSymbol } from './symbols.ts';
import { LANGUAGES, languageOf } from './table.ts';

/** These call code from markup that heal does not read. */
const TEMPLATES = ['html', 'jinja', 'j2', 'tmpl', 'gohtml', 'ejs', 'hbs', 'vue', 'svelte', 'astro'];

/** The extensions of the files that may call a function of this one. */
export function callerExtensions(path: string): string[] {
  const kin = LANGUAGES.filter(({ project }) => project === languageOf(path)?.project);
  return [...new Set([...kin.flatMap(({ extensions }) => Object.keys(extensions)), ...TEMPLATES])];
}

export function isTemplate(path: string): boolean {
  return TEMPLATES.includes(extensionOf(path));
}

export function isRemark(line: string): boolean {
  return /^\s*($|\/\/|\/\*|\*(\s|\/|$)|#(\s|$))/.test(line);
}

/** Whether a line outside every function only imports or exports `name`, under that same name. */
export function onlyPassesOn(name: string, lines: readonly string[], at: number): boolean {
  const line = lines[at] ?? '';
  if (line.includes(`${name} as `) || line.includes(`${name}:`) || line.includes(`: ${name}`)) return false;
  let start = at;
  while (start > 0 && /^\s+(type )?["']?[\w$]+["']?(( as |: ?)[\w$]+)?,?\s*$/.test(lines[start] ?? '')) start--;
  return /^\s*(import\b|from \S+ import\b|export (type )?\{|(pub )?use |__all__\b|module\.exports = \{|(const|let|var) \{)/.test(
    lines[start] ?? '',
  );
}

/** The last fixed word of the address, where the text registers a route. A test that asks for it holds that word. */
export function routeWordIn(text: string): string | undefined {
  const route = /\b(?:route|get|post|put|patch|delete|all|path|handle(?:func)?)\(\s*r?["'`](?:[A-Z]+ )?([^"'`]*)/i;
  return lastWordOf(route.exec(text)?.[1] ?? '');
}

function lastWordOf(address: string): string | undefined {
  return address.includes('/') ? address.split('/').findLast((part) => /^[\w.-]+$/.test(part)) : undefined;
}

/** How a function comes to run. */
export interface Entrance {
  /** The name that its callers use. */
  name?: string;
  /** What a test would name to have a framework or the language call it: its route, class or module. */
  through?: string;
  /** Whether a request is the only way in, besides its name. */
  isRoute?: boolean;
}

const HARMLESS_DECORATOR =
  /^\s*(@(functools\.)?(staticmethod|classmethod|property|cached_property|lru_cache|cache)\b|#\[(inline|must_use|allow)\b)/;
const CALLED_BY_LANGUAGE = /^(__\w+__|constructor|toString|toJSON|valueOf|then|next|apply|unapply)$/;
const CALLED_BY_PLATFORM = /^(main|init|anonymous|default|GET|POST|PUT|PATCH|DELETE|loader|action|(lambda_)?handler)$/;
const LOOKS_UP_BY_NAME = /\bgetattr\(|\bglobals\(\)|\bthis\[/;

/** Undefined where something may call it that leaves no trace in the text. `lines` are those of its file. */
export function entranceOf(fn: FunctionOutline, lines: readonly string[]): Entrance | undefined {
  const [name = '', owner] = namesInSymbol(fn.symbol).reverse();
  const head = lines[fn.start - 1] ?? '';
  const decorators = decoratorsOf(fn, lines).filter((line) => !HARMLESS_DECORATOR.test(line));
  const route = lastWordOf(fn.label?.replace(/^\S+ /, '') ?? '') ?? routeWordIn([...decorators, head].join('\n'));
  const isNamed = /^[\p{L}_$][\p{L}\d_$]*$/u.test(name) && !head.includes(`.${name}(`);
  if (route) return { name: isNamed && decorators.length > 0 ? name : undefined, through: route, isRoute: true };
  if (!isNamed || !head.includes(name) || decorators.length > 0) return undefined;
  if (/\bexport default\b/.test(head) || lines.some((line) => LOOKS_UP_BY_NAME.test(line))) return undefined;
  if (owner === undefined) return CALLED_BY_PLATFORM.test(name) || CALLED_BY_LANGUAGE.test(name) ? undefined : { name };
  if (CALLED_BY_LANGUAGE.test(name)) return { name: owner };
  const inheritsNothing = lines.some((line) => /\bclass ([\w$]+)(?:<.*>)?\s*[:{]/.exec(line)?.[1] === owner);
  return inheritsNothing ? { name } : { name, through: owner };
}

/** The lines from its first decorator or attribute down to its own first. */
function decoratorsOf({ start }: FunctionOutline, lines: readonly string[]): string[] {
  const indent = (lines[start - 1] ?? '').search(/\S/);
  const found: string[] = [];
  for (let at = start - 1, argument: string[] = []; at >= 0; at--) {
    const line = lines[at] ?? '';
    if (/^\s*(@|#\[)/.test(line)) found.unshift(line, ...argument.splice(0));
    else if (line.search(/\S/) > indent || /^\s*\}?\)\s*$/.test(line)) argument.unshift(line);
    else if (at < start - 1) break;
  }
  return found;
}
