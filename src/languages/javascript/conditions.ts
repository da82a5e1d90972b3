import { type ConditionRules, ENTERED, type Probes } from '../conditions/rules.ts';
import { applyWraps, insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { ancestorsOf, fieldText, isDocstring, lastNameIn, partsOf } from '../syntax/reading.ts';

const CONNECTIVES = { '&&': 'and', '||': 'or', '!': 'not' } as const;
const CONSTANT =
  /^(true|false|null|undefined|number|string|regex|object|array|class|arrow_function|function_expression|generator_function|new_expression|jsx_\w+)$/;
const RESULT = /^(template_string|assignment_expression|augmented_assignment_expression)$/;
/** These send a function's text to a browser. */
const SERIALISING = /^(evaluate\w*|\$\$?eval|waitForFunction|addInitScript|execute(Async)?Script)$/;
/** They bind tighter than `&&`, so the grammar has misread a text in which one holds it with no brackets. */
const TIGHTER = /^(non_null|as|satisfies|unary|await|member|call|instantiation)_expression$|^type_assertion$/;

const TYPE_SUFFIXES = ['non_null_expression', 'as_expression', 'satisfies_expression'];

const conditionOf = (node: SyntaxNode): SyntaxNode | null => node.childForFieldName('condition');

export const conditions: ConditionRules = {
  reread,
  tests: {
    if_statement: conditionOf,
    while_statement: conditionOf,
    do_statement: conditionOf,
    ternary_expression: conditionOf,
    for_statement(node) {
      const test = conditionOf(node);
      return test?.type.endsWith('_statement') ? partsOf(test)[0] : test;
    },
  },
  junctions: ['binary_expression'],
  choice: 'ternary_expression',
  connectiveOf(node) {
    const operator = /^(bi|u)nary_expression$/.test(node.type) ? fieldText(node, 'operator') : undefined;
    return CONNECTIVES[operator as keyof typeof CONNECTIVES];
  },
  isConstant: ({ type }) => CONSTANT.test(type),
  isResult: ({ type, firstNamedChild }) =>
    RESULT.test(type) || (/^(as|satisfies)_expression$/.test(type) && CONSTANT.test(firstNamedChild?.type ?? '')),
  isExempt: (node) =>
    /^(require\.main\s*===?\s*module|import\.meta\.(main|hot))$/.test(node.text) ||
    ancestorsOf(node, 'if_statement').some((each) => conditionOf(each)?.text === '(import.meta.vitest)'),
  obstacleTo(node) {
    if (TIGHTER.test(node.parent?.type ?? '')) return 'heal cannot tell where it ends';
    if (node.closest('enum_declaration')) return 'an enum needs a constant';
    const isSent = ancestorsOf(node, ['arrow_function', 'function_expression']).some(
      ({ parent }) =>
        parent?.type === 'arguments' &&
        SERIALISING.test(lastNameIn(parent.parent?.childForFieldName('function')) ?? ''),
    );
    return isSent ? 'its function is sent to a browser as text' : undefined;
  },
  mayExclude: (text) => /\b(istanbul|c8|v8|node:coverage) (ignore|disable)\b/.test(text),
  probes,
  typeChecks: {
    appliesTo: (path, text) => /\.[cm]?tsx?$/.test(path) || text.includes('@ts-check'),
    // After the comments at the top, as jest reads its settings from the first one alone.
    silence(root) {
      const first = partsOf(root).find(({ type }) => type !== 'hash_bang_line');
      return first ? insertion(first.startIndex, '// @ts-nocheck\n') : insertion(0, '');
    },
  },
};

/** The grammar reads `a || b!.c` as `(a || b)!.c`, and likewise `as`. Without those words it reads the rest aright. */
function reread(root: SyntaxNode): SyntaxNode {
  const blanks = root.descendantsOfType(TYPE_SUFFIXES).flatMap(({ firstNamedChild: inner, endIndex: end }) => {
    if (inner?.type !== 'binary_expression') return [];
    const start = inner.endIndex;
    return { start, end, before: '', after: '', text: root.tree.text.slice(start, end).replace(/[^\n]/g, ' ') };
  });
  if (blanks.length === 0) return root;
  const mended = root.tree.grammar(applyWraps(root.tree.parsed, blanks), root.tree.text);
  return mended.hasError ? root : reread(mended);
}

function probes(fileId: number): Probes {
  // jest lets the factory of a mock use a name from outside only if it starts so.
  const name = `mock$heal${fileId}`;
  return {
    alone: (id) => [`${name}(${id}).alone(${id},(`, '))'],
    operand: (weight) => [`${name}().operand(${weight},(`, '))'],
    connective: (kind) =>
      kind === 'not'
        ? { around: [`${name}().not(`, ')'], operator: '' }
        : { around: ['', ')'], operator: `+(${kind === 'or' ? '!' : '!!'}${name}().value&&` },
    decision: (id) => [`${name}(${id}).note(${id},`, ')'],
    expression: () => [`${name}().result(`, ')'],
    runtime(root, log) {
      const first = partsOf(root).find((each) => each.type !== 'hash_bang_line' && !isDocstring(each)) ?? root;
      return [
        // After the directives, and before a program can exit.
        insertion(first.startIndex, `var ${name}$loaded = ${name}();`),
        // A declared function is there before a cycle of imports can call it.
        insertion(root.tree.text.length, `\n;${runtimeOf(name, fileId, log)}\n`),
      ];
    },
  };
}

/**
 * It is ES5 and names no global but `globalThis`, which the file cannot have shadowed unawares. `value` holds the last
 * operand only while none of the project's code runs. Each new path is written at once, since a process may be killed.
 * The first file to load takes the functions of `fs` for all, before a test can replace them.
 */
function runtimeOf(name: string, fileId: number, log: string): string {
  return `function ${name}(id) {
    var probes = ${name}.probes || (${name}.probes = ${name}$start());
    if (id) probes.note(id, ${ENTERED});
    return probes;
  }
  function ${name}$start() {
    var file = ${JSON.stringify(log)}, log = { seen: {}, pending: '' };
    try {
      var fs = globalThis.process.getBuiltinModule('fs'), key = globalThis.Symbol.for(file);
      if (!fs[key]) {
        log.open = fs.openSync;
        log.write = fs.writeSync;
        globalThis.Object.defineProperty(fs, key, { value: log });
      }
      log = fs[key];
    } catch (error) {}
    var probes = {
      value: 0,
      operand: function (weight, value) { probes.value = value; return value ? weight : 0; },
      not: function (path) { probes.value = !probes.value; return path; },
      result: function () { var value = probes.value; probes.value = 0; return value; },
      alone: function (id, value) { probes.note(id, value ? 1 : 0); return value; },
      note: function (id, path) {
        var seen = log.seen[id] || (log.seen[id] = {}), value = probes.value;
        if (seen[path + ${-ENTERED}] === true) return 0;
        seen[path + ${-ENTERED}] = true;
        log.pending += id + ' ' + path + '\\n';
        try {
          log.write(log.fd || (log.fd = log.open(file, 'a')), log.pending);
          log.pending = '';
        } catch (error) { log.fd = 0; }
        probes.value = value;
        return 0;
      }
    };
    probes.note(${fileId}, ${ENTERED});
    return probes;
  }`.replace(/\n\s*/g, ' ');
}
