import { asserts, type Dialect, type Effect, looksLikeCheck, type Site } from '../../assertions/dialect.ts';

import { chainOf, claim, literalValue, not, unknownValue, type Value } from '../../assertions/values.ts';
import { lowerFile } from './lower.ts';

const PLAIN_MACRO =
  /^(e?print(ln)?|write(ln)?|format(_args)?|dbg|vec|concat|stringify|env|cfg|json|todo|unimplemented|debug|info|trace|warn|error)!$/;

export const dialect: Dialect = {
  lower: lowerFile,
  effectOf: (value, site) => (value.is === 'call' ? readCall(value, site) : undefined),
  isHarmless(call) {
    const { name } = chainOf(call).at(-1) as Value;
    if (name.endsWith('!')) return PLAIN_MACRO.test(name);
    // `use super::*` brings in the production code, which no import names.
    const isOwn = /^(std|core|alloc|crate|super|self)\b/.test(name) || call.origin === 'global';
    return isOwn && !looksLikeCheck(call.name);
  },
  pure: /^(Some|Ok|String\.from|\.(len|to_string|to_owned|is_empty|contains))\(\)$/,
  strictBooleans: true,
  parameter: () => '<row>',
  supportFiles: /(^|[/_])test(s|ing|_?utils?|_?helpers?|_?support)?(\.rs$|\/)/,
  checkedElsewhere({ node: { text } }) {
    const [signature, body] = [text.slice(0, text.indexOf('{')), text.slice(text.indexOf('{'))];
    if (/->\s*(bool|TestResult)\b/.test(signature)) return 'its result is its check';
    return /\b(struct|enum|impl|trait|fn) /.test(body) && !/assert\w*!/.test(body)
      ? 'the compiler checks it'
      : undefined;
  },
};

function readCall(call: Value, { discarded, inCallback, load }: Site): Effect | undefined {
  const { name, path, parts, of } = call;
  const receiver = of?.of;
  if (/^include_(str|bytes)!$|^read_to_string$/.test(name) && parts[0]) return { is: 'read', from: parts };
  if (name === 'catch_unwind' && discarded) return { is: 'swallow' };
  if (path === 'Err()' && discarded && !inCallback) return asserts(literalValue(false));
  if (!receiver) return undefined;
  if (/^(unwrap|expect)$/.test(name) && receiver.holds === 'source') return { is: 'inert', gives: receiver };
  if (/^(unwrap|expect)$/.test(name)) return asserts(claim('completes'));
  if (/^(unwrap|expect)_err$/.test(name)) return asserts(not(claim('succeeds', receiver)));
  const root = chainOf(call).at(-1) as Value;
  const isCrate = root.origin === 'global' && /^(?!std\.|core\.)[a-z_]\w*\./.test(path);
  if (discarded && isCrate && load(root.name).origin !== 'production') return { is: 'unseen' };
  if (name === 'is_err') return { is: 'inert', gives: not(claim('succeeds', receiver)) };
  if (/^(times|never|once)$/.test(name) && /\.expect_\w+\(\)/.test(path))
    return asserts(
      claim(
        'called',
        chainOf(call).findLast(({ is }) => is === 'call'),
      ),
    );
  return /\.assert\(\)\.\w+\(\)$|\.assert_(debug_)?eq\(\)$/.test(path)
    ? asserts(claim('matches', unknownValue(call)))
    : undefined;
}
