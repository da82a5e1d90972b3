import path from 'node:path';
import { boundName } from '../../../languages/javascript/names.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { declaredName, fieldText } from '../../../languages/syntax/reading.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import type { Call, Callee } from '../../model/values.ts';
import type { Callees } from '../../reading/script.ts';
import type { Program } from './compile.ts';
import type { ScriptSignature, Signatures } from './reading/signatures.ts';
import type { Sources } from './reading/sources.ts';
import { isIdentifier } from './writing/values.ts';

/** What the executor found, joined to where it is declared. */
export class ScriptCatalogue implements Callees {
  readonly entries: Callee[];
  private readonly found: Callee[];
  private readonly sources: Sources;
  private readonly program: Program;
  private readonly signatures: Signatures;
  private readonly known = new Map<string | undefined, ScriptSignature>();
  private readonly byName = new Map<string, Callee>();
  private readonly methods = new Map<string, Callee>();

  constructor(found: Callee[], sources: Sources, program: Program, signatures: Signatures) {
    this.found = found;
    this.sources = sources;
    this.program = program;
    this.signatures = signatures;
    const isOwn = ({ module, source = '0:' }: Callee): boolean =>
      module === sources.target.path && source.startsWith('0:');
    // Of other modules only the makers of argument types are wanted. An export that another module wraps is still the file's.
    const isMaker = (callee: Callee): boolean => signatures.types.classes.has(this.nameOf(callee).split('.')[0] ?? '');
    const isWrapped = ({ module = '', path: [name = ''] }: Callee): boolean =>
      module === sources.target.path && sources.exportOf(module, name)?.file === module;
    this.entries = found.filter(
      (callee) => (isOwn(callee) || isMaker(callee) || isWrapped(callee)) && !this.signatureOf(callee).isClosed,
    );
    for (const callee of this.entries.toReversed())
      if (callee.kind !== 'constant') this.byName.set(this.nameOf(callee), callee);
    for (const { symbol, node } of survey(sources.target).functions) this.addMethod(symbol, node);
  }

  private addMethod(symbol: string, node: SyntaxNode): void {
    const name = symbol.split('.').at(-1) as string;
    const isOpen = !/^[_#]/.test(name) && !this.program.privateNames.has(name) && !/^static\b/.test(node.text);
    if (isOpen && !this.methods.has(name))
      this.methods.set(name, { kind: 'method', path: [name], source: `0:${node.startIndex}` });
  }

  signatureOf = ({ source }: Callee): ScriptSignature => {
    if (!this.known.has(source)) this.known.set(source, this.signatures.of(this.program.nodeAt(source)));
    return this.known.get(source) as ScriptSignature;
  };

  classNamed = (type: string | undefined): Callee | undefined =>
    this.found.find((callee) => callee.kind === 'construct' && this.nameOf(callee) === type);

  mayReturnNothing = ({ kind, source }: Callee): boolean => {
    if (kind === 'construct') return false;
    const node = this.program.nodeAt(source);
    const written = fieldText(node, 'return_type');
    return written === undefined
      ? /\breturn(\s+(null|undefined)\b|\s*;)/.test(node?.text ?? '')
      : /\b(null|undefined|void)\b/.test(written);
  };

  /** The name that the module's author gave its default export, or else the file's. */
  defaultNameOf = ({ module = '' }: Callee): string => {
    const own = this.found.find((entry) => entry.module === module && /^(default)?$/.test(entry.path.join('.')));
    const node = this.program.nodeAt(own?.source);
    const declared = node && (declaredName(node) ?? boundName(node));
    if (declared && declared !== 'default' && isIdentifier(declared)) return declared;
    const stem = path.posix
      .basename(module.replace(/(\/index)?\.\w+$/, ''))
      .replace(/[^a-z\d]+(.)/gi, (_, letter: string) => letter.toUpperCase());
    return isIdentifier(stem) && stem !== 'index' ? stem : 'library';
  };

  nameOf = (callee: Callee, type?: string): string => {
    const { module, path: names, source } = callee;
    if (module !== undefined) return this.nameOfExport(callee);
    if (type !== undefined && isIdentifier(type)) return [type, ...names].join('.');
    const node = this.program.nodeAt(source);
    const around = survey(this.sources.target).functions.filter(
      (fn) => node && fn.node !== node && fn.node.tree === node.tree && fn.node.contains(node),
    );
    return [around.at(-1)?.symbol.split('.').at(-1), ...names].filter(Boolean).join('.') || 'the returned function';
  };

  private nameOfExport(callee: Callee): string {
    const { module, path: names } = callee;
    if (names[0] === 'default') return [this.defaultNameOf(callee), ...names.slice(1)].join('.');
    const isOnWholeModule =
      names.length === 0 || this.found.some((entry) => entry.module === module && entry.path.length === 0);
    return [...(isOnWholeModule ? [this.defaultNameOf(callee)] : []), ...names].join('.');
  }

  entry(written: string): Callee | undefined {
    // One name may stand before it, for the module: `stats.mean`.
    const inner = written.replace(/^(?!(Math|JSON|Object|Array|Number|String|Promise|assert|console|t)\.)[\w$]+\./, '');
    return this.byName.get(written) ?? this.byName.get(inner);
  }

  member: Callees['member'] = async (_, kind, name) => (kind === 'method' ? this.methods.get(name) : undefined);

  typeMadeBy = async ({ callee }: Call): Promise<string | undefined> => this.nameOf(callee).split('.')[0];
}
