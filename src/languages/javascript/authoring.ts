import { withItsComma, withItsDot, withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules, PlaceholderRules } from '../authoring/rules.ts';
import type { Splice } from '../edits/splice.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { readJson } from './manifests.ts';
import { SKIPS } from './runner-calls.ts';

const refusal = /UNKNOWN_FILE_EXTENSION|Unknown file extension|SyntaxError|Jest encountered an unexpected token/;

function unskip(marker: SyntaxNode): Splice | undefined {
  const { startIndex: start, parent } = marker;
  const line = withItsLine(marker, ['expression_statement', 'return_statement']);
  if (line) return line;
  if (/^x(it|test|specify|describe|context|suite)$/.test(marker.text)) return { start, end: start + 1, text: '' };
  if (marker.type === 'pair' && parent) return withItsComma(parent.namedChildren.length === 1 ? parent : marker);
  return withItsDot(marker, SKIPS);
}

const placeholders: PlaceholderRules = {
  declaration: /\b(function\*?|class|const|let|var) |exports\.|^(?=\w+ =)/,
  write(name, method, { file, text, read }) {
    const body = "(..._) { throw new Error('not implemented'); }";
    const code = method ? `class ${name} { constructor(..._) {} ${method}${body} }` : `function ${name}${body}`;
    const isModule = /^\s*(export|import) /m.test(text) || /\.(mjs|[mc]?tsx?|jsx)$/.test(file);
    const isCommon = file.endsWith('.cjs') || (!isModule && readJson({ read }, 'package.json').type !== 'module');
    return isCommon ? `module.exports.${name} = ${code};` : `export ${code}`;
  },
};

export const authoring: AuthoringRules = {
  unskip,
  stubs: { givesUp: /^throw\b/, doesNothing: /^return( (undefined|null|0|false|''|""|\[\]|\{\}))?;?$/ },
  placeholders,
  exporting: {
    failure:
      /export named '(\w+)'|Named export '(\w+)'|(\w+)\)? is not a function|declares '(\w+)' locally|no exported member (?:named )?'(\w+)'/,
    words: /^\s*(export \{.*|(module\.)?exports\b.*)$|\bexport /gm,
  },
  // Such a name is often only undefined until it is called.
  lacksName: /(__vite_ssr_import_\d+__|\(0\s*,\s*[\w$]+)\.[\w$]+\)? is not a (function|constructor)/,
  dialects: [
    { name: 'TypeScript', files: /\.[cm]?ts$/, sample: 'const typed: number = 1;\nvoid typed;\n', refusal },
    { name: 'JSX', files: /\.[jt]sx$/, sample: 'void (() => <br />);\n', refusal },
  ],
};
