import { type AssertionRules, type Effect, looksLikeCheck, type CallSite } from '../../assertions/dialect.ts';
import { asserts, completes, fails, SWALLOW } from '../../assertions/effects.ts';
import { ROW } from '../../assertions/terms.ts';
import { chainOf, claim, not, rootOf, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { folderOf, foldersAbove } from '../../paths/segments.ts';
import type { RepoFiles } from '../../pairing/repo-files.ts';
import { columnOf } from './attributes.ts';
import { lowerFile } from './lower.ts';

const PLAIN_MACRO =
  /^(e?print(ln)?|write(ln)?|format(_args)?|dbg|vec|concat|stringify|env|cfg|json|todo|unimplemented|debug|info|trace|warn|error)!$/;

export const assertions: AssertionRules = {
  lower: lowerFile,
  effectOf: (value, site) => (value.is === 'call' ? readCall(value, site) : undefined),
  isHarmless(call) {
    const { name } = rootOf(call);
    if (name.endsWith('!')) return PLAIN_MACRO.test(name);
    // `use super::*` brings in the production code, which no import names.
    const isOwn = /^(std|core|alloc|crate|super|self)\b/.test(name) || call.origin === 'global';
    return isOwn && !looksLikeCheck(call.name);
  },
  pure: /^(Some|Ok|String\.from|\.(len|to_string|to_owned|is_empty|contains))\(\)$/,
  isBuiltInMethod: (name) =>
    /^(unwrap\w*|expect|(into_)?iter(_mut)?|map(_err)?|filter|collect|clone|into|from|(as|to|is)_\w+|len|get|first|last|next|count|contains\w*|push|trim|lines|join|ok|err)$/.test(
      name,
    ),
  keepsEmpty: /^(Vec\.new|\.((into_)?iter|enumerate|len))$/,
  iterates: /^for_each$/,
  column: columnOf,
  compiled: true,
  implicitImports: true,
  parameter: () => ROW,
  neighbours: filesWithMacro,
  supportFiles: /(^|[/_])test(s|ing|_?utils?|_?helpers?|_?support)?(\.rs$|\/)/,
  checkedElsewhere({ node: { text }, callback }) {
    const [signature, body] = [text.slice(0, text.indexOf('{')), text.slice(text.indexOf('{'))];
    if (!callback) return 'a macro writes it';
    if (/->\s*(bool|TestResult)\b/.test(signature)) return 'its result is its check';
    return /\b(struct|enum|impl|trait|fn) /.test(body) && !/assert\w*!/.test(body)
      ? 'the compiler checks it'
      : undefined;
  },
};

/** `#[macro_use]` brings a macro into scope with no `use`. Among the sources, only one named as a check is a helper. */
function filesWithMacro(path: string, files: RepoFiles, name: string): string[] {
  if (!name.endsWith('!') || PLAIN_MACRO.test(name)) return [];
  const crate = folderOf(files.nearest(path, ['Cargo.toml']) ?? '');
  return foldersAbove(path)
    .filter((folder) => folder.length > crate.length && (looksLikeCheck(name) || /(^|\/)tests(\/|$)/.test(folder)))
    .flatMap((folder) => files.inFolder(folder))
    .filter((file) => file.endsWith('.rs') && files.read(file)?.includes(`macro_rules! ${name.slice(0, -1)}`));
}

function readCall(call: Symbolic, site: CallSite): Effect | undefined {
  const { name, path, parts, of } = call;
  if (/^include_(str|bytes)!$|^read_to_string$/.test(name) && parts[0]) return { is: 'read', from: parts };
  if (name === 'catch_unwind' && site.discarded) return SWALLOW;
  if (path === 'Err()' && site.discarded && !site.inCallback) return fails();
  return of?.of && readMethod(call, of.of, site);
}

function readMethod(call: Symbolic, receiver: Symbolic, site: CallSite): Effect | undefined {
  const { name, path } = call;
  if (/^(unwrap|expect)$/.test(name))
    return receiver.holds === 'source' ? { is: 'inert', gives: receiver } : completes();
  if (/^(unwrap|expect)_err$/.test(name)) return asserts(not(claim('succeeds', receiver)));
  if (name === 'is_err') return { is: 'inert', gives: not(claim('succeeds', receiver)) };
  // mockall's `mock.expect_send().times(1)`.
  if (/^(times|never|once)$/.test(name) && /\.expect_\w+\(\)/.test(path)) {
    const expectation = chainOf(call).findLast(({ is }) => is === 'call');
    return asserts(claim('called', expectation));
  }
  // assert_cmd's `.assert().success()`, and expect-test's `.assert_eq(…)`.
  const isCheck = /\.assert\(\)\.\w+\(\)$|\.assert_(debug_)?eq\(\)$/.test(path);
  if (isCheck) return asserts(claim('matches', unknownValue(call)));
  return site.discarded && isIntoOtherCrate(call, site) ? { is: 'unseen' } : undefined;
}

/** A crate can be named without a `use`. */
function isIntoOtherCrate(call: Symbolic, { load }: CallSite): boolean {
  const { origin, name } = rootOf(call);
  return origin === 'global' && /^(?!std\.|core\.)[a-z_]\w*\./.test(call.path) && load(name).origin !== 'production';
}
