// Finds a component's own script blocks. One in a comment, a template or `<svelte:head>` is not the component's code.
import type { TextRange } from '../edits/term.ts';

export interface Script extends TextRange {
  /** `js`, `jsx`, `ts` or `tsx`. */
  lang: string;
  /** Whether it runs once as the file loads, rather than for each instance. */
  isModule: boolean;
}

interface Tag {
  name: string;
  attributes: Map<string, string>;
  end: number;
  isEmpty: boolean;
}

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const RAW = /^(script|style|textarea)$/;
const LANGS: Record<string, string> = {
  js: 'js',
  javascript: 'js',
  jsx: 'jsx',
  ts: 'ts',
  typescript: 'ts',
  tsx: 'tsx',
};

export function scriptsOf(text: string, extension: string): Script[] {
  const isVue = extension === 'vue';
  const scripts: Script[] = [];
  const open: string[] = [];
  const next = /<!--|<\/?[A-Za-z][^\s/>]*|\{/g;
  for (let match; (match = next.exec(text));) {
    const [token] = match;
    if (token === '<!--') next.lastIndex = after(text, '-->', next.lastIndex);
    else if (token === '{')
      next.lastIndex = isVue ? afterMustache(text, match.index, open) : afterBraces(text, match.index);
    else if (token.startsWith('</')) close(open, token.slice(2));
    else {
      const tag = readTag(text, token.slice(1), next.lastIndex, isVue);
      next.lastIndex = tag.end;
      if (tag.isEmpty) continue;
      if (!holdsText(tag, isVue && open.length === 0)) {
        open.push(tag.name);
        continue;
      }
      next.lastIndex = closingOf(text, tag);
      if (open.length === 0) scripts.push(...asScript(tag, next.lastIndex, isVue));
    }
  }
  return scripts;
}

/** An element whose end tag was left out ends with the one around it. */
function close(open: string[], name: string): void {
  const at = open.lastIndexOf(name);
  if (at >= 0) open.length = at;
}

/** Of Vue's blocks, only a template in HTML holds elements. */
function holdsText({ name, attributes }: Tag, isBlock: boolean): boolean {
  return isBlock ? name !== 'template' || (attributes.get('lang') || 'html') !== 'html' : RAW.test(name);
}

function asScript({ name, attributes, end: start }: Tag, end: number, isVue: boolean): Script[] {
  const written =
    attributes.get('lang') || (attributes.get('type')?.replace(/^(text|application)\/|^module$/, '') ?? '');
  const lang = written === '' ? 'js' : LANGS[written];
  if (name !== 'script' || typeof lang !== 'string' || attributes.has('src')) return [];
  const isModule = isVue
    ? !attributes.has('setup')
    : attributes.has('module') || attributes.get('context') === 'module';
  return [{ start, end, lang, isModule }];
}

function closingOf(text: string, { name, end }: Tag): number {
  for (let at = end; (at = text.indexOf(`</${name}`, at)) >= 0; at++) {
    if (/[\s>]/.test(text.charAt(at + name.length + 2))) return at;
  }
  return text.length;
}

/** A value may hold `>`, as in `generic="T extends Foo<Bar>"` and `onclick={() => a > b}`. */
function readTag(text: string, name: string, from: number, isVue: boolean): Tag {
  const attributes = new Map<string, string>();
  const next = isVue ? /\/?>|=\s*["']|[^\s=/>]+/g : /\/?>|=\s*["']|\{|[^\s=/>{]+/g;
  next.lastIndex = from;
  let key = '';
  for (let match; (match = next.exec(text));) {
    const [token] = match;
    if (token.endsWith('>'))
      return { name, attributes, end: next.lastIndex, isEmpty: token === '/>' || VOID.test(name) };
    if (token === '{' && !isVue) next.lastIndex = afterBraces(text, match.index);
    else if (token.startsWith('=')) {
      const start = next.lastIndex;
      next.lastIndex = afterValue(text, start, isVue || name === 'script');
      attributes.set(key, text.slice(start, next.lastIndex - 1));
    } else if (text[match.index - 1] === '=') attributes.set(key, token);
    else attributes.set((key = token), '');
  }
  return { name, attributes, end: text.length, isEmpty: true };
}

/** `start` is after the opening quote. In Svelte's markup, a value may hold code with quotes of its own. */
function afterValue(text: string, start: number, isPlain: boolean): number {
  const quote = text.charAt(start - 1);
  if (isPlain) return after(text, quote, start);
  let at = start;
  while (at < text.length && text[at] !== quote) at = text[at] === '{' ? afterBraces(text, at) : at + 1;
  return Math.min(at + 1, text.length);
}

function after(text: string, ending: string, from: number): number {
  const at = text.indexOf(ending, from);
  return at < 0 ? text.length : at + ending.length;
}

/** Under `v-pre` braces are plain text, and need not be closed. */
function afterMustache(text: string, start: number, open: string[]): number {
  const mustache = /\{\{(?:(?!\{\{|\n<\/template>)[^]){0,2000}?\}\}/y;
  mustache.lastIndex = start;
  return open.length > 0 && mustache.test(text) ? mustache.lastIndex : start + 1;
}

function afterBraces(text: string, start: number): number {
  const next = /[{}]|\\.|\/\*[^]{0,2000}?\*\/|(?<=\s)\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g;
  next.lastIndex = start;
  for (let depth = 0, match; (match = next.exec(text));) {
    depth += Number(match[0] === '{') - Number(match[0] === '}');
    if (depth === 0) return next.lastIndex;
  }
  return text.length;
}
