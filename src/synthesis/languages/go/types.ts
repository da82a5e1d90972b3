import { escapeRegExp } from '../../../system/wording.ts';
import type { GoSignature, GoType } from './messages.ts';
import { TYPES } from './source.ts';

const UNKNOWN: GoType = { kind: 'other', isNamed: false, isHidden: true };
const basic = (name: string): GoType => ({ kind: 'basic', isNamed: false, isHidden: false, basic: name });
export const composite = (parts: Pick<GoType, 'kind'> & Partial<GoType>): GoType => ({
  isNamed: false,
  isHidden: false,
  ...parts,
});

/** The types that the inspector described, and the few that heal's own source adds. */
export class Types {
  private readonly known: Map<string, GoType>;
  /** As the module's version of Go lets it be written. */
  readonly any: string;
  private readonly text: string;

  constructor(described: Record<string, GoType>, any: string, text: string) {
    this.any = any;
    this.text = text;
    this.known = new Map(Object.entries(described));
    for (const name of ['string', 'int', 'bool', 'float64']) this.add(name, basic(name));
    this.add(any, composite({ kind: 'interface' }));
    this.add(`map[string]${any}`, composite({ kind: 'map', key: 'string', elem: any }));
    this.sliceOf(any);
    if (!this.known.has('error')) this.add('error', composite({ kind: 'interface', isNamed: true, methods: [] }));
  }

  of(key: string | undefined): GoType {
    return this.known.get(key ?? '') ?? UNKNOWN;
  }

  add(key: string, type: GoType): string {
    this.known.set(key, type);
    return key;
  }

  sliceOf(elem: string): string {
    return this.add(`[]${elem}`, composite({ kind: 'slice', elem }));
  }

  pointerTo(elem: string): string {
    return this.add(`*${elem}`, composite({ kind: 'pointer', elem }));
  }

  /** What a pointer points to, and any other type itself. */
  baseOf(key: string): string {
    const { kind, elem = key, isNamed } = this.of(key);
    return kind === 'pointer' && !isNamed ? elem : key;
  }

  isEmptyInterface(key: string): boolean {
    return this.of(key).kind === 'interface' && !this.of(key).methods;
  }

  isBytes(key: string): boolean {
    return this.of(key).kind === 'slice' && /^(byte|uint8)$/.test(this.of(key).elem ?? '');
  }

  canBeNil(key: string): boolean {
    return /^(pointer|slice|map|func|interface)$/.test(this.of(key).kind) || /^(<-)?chan\b/.test(key);
  }

  isNameable = (key: string): boolean => {
    const { isHidden, isNamed, key: mapKey, elem, fields = [], signature } = this.of(key);
    if (isHidden || key.includes('invalid type')) return false;
    const parts = [mapKey ?? [], elem ?? [], fields.map(({ type }) => type), signature ? typesIn(signature) : []];
    return isNamed || parts.flat().every(this.isNameable);
  };

  /** Whether the target's file uses a field or method of this name. */
  isMentioned(member: string): boolean {
    return new RegExp(`\\.${escapeRegExp(member)}\\b`).test(this.text);
  }

  isHandler(key: string): boolean {
    const { signature } = this.of(key);
    const takes = signature?.results.length === 0 && signature.params.map(({ type }) => type).join();
    return key === TYPES.handler || takes === [TYPES.writer, TYPES.request].join();
  }

  isMiddleware(key: string): boolean {
    const { signature } = this.of(key);
    return (
      signature?.params.length === 1 &&
      signature.results.length === 1 &&
      typesIn(signature).every((each) => this.isHandler(each))
    );
  }
}

export const typesIn = ({ params, results }: GoSignature): string[] => [...params.map(({ type }) => type), ...results];

/** The type of the argument at `index`, which may be one of many that a variadic parameter takes. */
export function typeOfArgument({ params, isVariadic }: GoSignature, index: number): string | undefined {
  return isVariadic && index >= params.length - 1 ? params.at(-1)?.type.slice('[]'.length) : params[index]?.type;
}

/** `(a int, rest ...string) (int, error)`. */
export function signatureSource(signature: GoSignature, names: string[] = []): string {
  const params = signature.params.map((_, at) => {
    const dots = signature.isVariadic && at === signature.params.length - 1 ? '...' : '';
    return `${names[at] ?? ''} ${dots}${typeOfArgument(signature, at)}`.trim();
  });
  const results = signature.results.join(', ');
  return `(${params.join(', ')}) ${signature.results.length > 1 ? `(${results})` : results}`.trim();
}

export function zeroOf(key: string, types: Types): string {
  const { kind, basic: name = '' } = types.of(key);
  if (types.canBeNil(key)) return 'nil';
  if (kind !== 'basic') return kind === 'other' ? `*new(${key})` : `${key}{}`;
  return name === 'string' ? '""' : name === 'bool' ? 'false' : '0';
}
