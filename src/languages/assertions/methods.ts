// Methods that are declared somewhere other than on the object's own class.
import { memoizeWeakly } from '../../system/collections.ts';
import { looksLikeCheck } from './dialect.ts';
import { load } from './imports.ts';
import { declared, find, firstOf, framesAround, moduleAt } from './names.ts';
import { aside, type Run } from './run.ts';
import { CONTEXT, type Import, methodName, SELF } from './terms.ts';
import { type Frame, memberValue, type LoweredFile, unknownValue, type Symbolic } from './values.ts';

/** In compiled languages a method may be declared apart from its type, in any helper file that the test has reached. */
export function methodFor(run: Run, member: Symbolic, frame: Frame): Symbolic | undefined {
  const { is, origin, of, name } = member;
  if (is !== 'member' || !run.dialect.compiled || isForeign(member)) return undefined;
  // A parameter's type is never read, so nothing may have led to its file yet.
  if (looksLikeCheck(name)) for (const term of importsOf(run.file)) load(run, term, run.file.path);
  const homes = origin === 'global' ? [frame] : [frame, ...run.topFrames.values()];
  const method = firstOf(homes, (home) => find(run, methodName(name), home));
  return method?.is === 'function' ? { ...method, name, self: of, varies: true } : undefined;
}

const importsOf = memoizeWeakly(({ top }: LoweredFile): Import[] => {
  const definitions = [...top.variables.values()].flatMap((variable) => variable.definitions);
  return definitions.flatMap(({ value }) => (value.is === 'import' ? [value] : []));
});

/** Tests may give another's type a check of their own, as with an extension trait. */
function isForeign({ origin, of, name }: Symbolic): boolean {
  return origin === 'production' || of?.name === CONTEXT || (origin === 'package' && !looksLikeCheck(name));
}

/** What `super().name` gives in this frame. */
export function inherited(run: Run, name: string, frame: Frame): Symbolic {
  const frames = framesAround(frame);
  const self = frames.map(({ values }) => values.get('this')).find(Boolean) ?? unknownValue();
  const { scope, parent = frame } = frames.find((around) => around.scope.owner) ?? frame;
  const written = scope.owner?.is === 'class' ? scope.owner.bases : [];
  const bases = aside(run, () => written.map((base) => run.evaluate(base, parent)));
  const method = firstOf(self.name === SELF ? bases.map((base) => asTestClass(run, base)) : bases, (base) =>
    declared(run, base, name),
  );
  return method?.is === 'function' ? { ...method, self } : memberValue(self, name, run.moment);
}

/** What a class of tests inherits from is test code, wherever its file lies. */
export function asTestClass(run: Run, type: Symbolic, seen: string[] = []): Symbolic {
  const { is, origin, file, name, parts } = type;
  const place = `${file}:${name}`;
  if (is === 'class') return { ...type, parts: parts.map((base) => asTestClass(run, base, seen)) };
  if (origin !== 'production' || is !== 'member' || file === undefined || seen.includes(place)) return type;
  const found = declared(run, moduleAt(run, file, file), name);
  return found ? asTestClass(run, found, [...seen, place]) : type;
}
