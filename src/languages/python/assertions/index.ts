import { asserts, type Dialect, type Effect, type Site } from '../../assertions/dialect.ts';
import {
  chainOf,
  claim,
  findIn,
  keyword,
  literalValue,
  not,
  positional,
  textOf,
  unknownValue,
  type Value,
} from '../../assertions/values.ts';
import { foldersAbove, joinPath } from '../../paths/segments.ts';
import { partsOf } from '../../syntax/reading.ts';
import { isCallRecord, readDouble } from './doubles.ts';
import { lowerFile } from './lower.ts';
import { claimOfMethod } from './unittest.ts';

const HARMLESS = new Set(
  `abc argparse array ast asyncio base64 builtins collections concurrent contextlib copy csv ctypes dataclasses datetime
  decimal enum errno fractions functools gc glob gzip hashlib heapq http importlib inspect io itertools json logging math
  mock multiprocessing operator os pathlib pickle platform pprint pytest queue random re shlex shutil signal socket sqlite3
  stat string struct subprocess sys tempfile textwrap threading time traceback types typing unittest urllib uuid warnings
  weakref zipfile freezegun httpx hypothesis numpy pandas requests print len list next setattr sorted str repr`.split(
    /\s+/,
  ),
);
const OWN_FIXTURE = /^<(tmp_path|tmpdir|cap(sys|fd|log)|monkeypatch|mocker|recwarn|request)\w*>$/;
const PLAIN_DECORATOR =
  /^@\s*([\w.]*\.)?(mark\.|patch\b|skip|given\b|settings\b|example\b|freeze_time\b|parameterized\b|override_settings\b|staticmethod|requires?_|needs_)/;

export const dialect: Dialect = {
  lower: lowerFile,
  effectOf: (value, site) =>
    readDouble(value) ?? (value.is === 'call' ? (readText(value) ?? readCheck(value, site)) : readUncalled(value)),
  isHarmless(call) {
    const { name, origin } = chainOf(call).at(-1) as Value;
    if (/^<self>\.(addCleanup|skipTest|subTest|setUp|tearDown)/.test(call.path)) return true;
    return origin === 'global' || OWN_FIXTURE.test(name) || HARMLESS.has(name.split('.')[0] ?? '');
  },
  isCallRecord,
  pure: /^(len|str|int|float|bool|abs|min|max|sum|sorted|round|list|tuple|pytest\.approx|\.(upper|lower|strip|split|join|startswith|endswith))\(\)$/,
  explicitSelf: true,
  neighbours: (path, files) =>
    foldersAbove(path)
      .map((folder) => joinPath(folder, 'conftest.py'))
      .filter(files.has),
  hooks: { before: /^(setUp|asyncSetUp|setup_method)$/, after: /^(tearDown|asyncTearDown|teardown_method)$/ },
  isPrivate: (name) => /^_(?!_.*__$|asdict$|replace$|fields$|make$)./.test(name),
  checkedElsewhere({ node }) {
    const decorators = partsOf(node).filter(({ type }) => type === 'decorator');
    const isOpaque = decorators.some(
      ({ text }) => !PLAIN_DECORATOR.test(text) || /xfail[^]*raises|mpl_image|benchmark/.test(text),
    );
    return isOpaque ? 'a decorator may check it' : undefined;
  },
};

function readUncalled({ path }: Value): Effect | undefined {
  return /^<self>\.assert\w+$/.test(path) ? { is: 'hollow', why: 'no_matcher' } : undefined;
}

function readCheck(call: Value, site: Site): Effect | undefined {
  const { name, path, parts, origin } = call;
  if (origin === 'production' && !/^pytest\.|match_line/.test(path)) return undefined;
  if (/^pytest\.(raises|warns|deprecated_call|RaisesGroup)\(\)$|\.assert(Raises|Warns)\w*\(\)$/.test(path)) {
    const [, ...rest] = positional(call);
    const callable = rest[/Regex/.test(name) ? 1 : 0];
    return site.discarded && !callable
      ? { is: 'hollow', why: 'no_matcher' }
      : asserts(claim('throws', callable ?? unknownValue()));
  }
  if (path === 'pytest.fail()') return asserts(literalValue(false), true);
  if (/^(contextlib\.nullcontext|does_not_raise)\(\)$/.test(path)) return asserts(not(claim('throws', unknownValue())));
  if (path === 'contextlib.suppress()')
    return parts.some((type) => /^(AssertionError|(Base)?Exception)$/.test(type.name)) ? { is: 'swallow' } : undefined;
  if (/^warnings\.(simplefilter|filterwarnings)\(\)$/.test(path) && textOf(parts[0]) === 'error')
    return asserts(claim('succeeds', unknownValue()));
  if (/^(subprocess\.check_(call|output)|.*\.(raise_for_status|check_returncode))\(\)$/.test(path))
    return asserts(claim('completes'));
  if (path === 'subprocess.run()' && keyword(call, 'check')?.literal === true) return asserts(claim('completes'));
  if (/^typing(_extensions)?\.assert_type\(\)$/.test(path)) return asserts(claim('typed'));
  if (/^(no_)?(fn|re_)match_line/.test(name)) return asserts(claim('matches', call));
  if (/^(doctest\.|exec\(\)$)/.test(path)) return { is: 'unseen' };
  const claimed = name !== 'fail' || path.startsWith('<self>') ? claimOfMethod(call) : undefined;
  if (claimed) return asserts(claimed);
  return origin === 'package' && /\.testing\.assert_/.test(path)
    ? asserts(claim('matches', parts[0], parts[1]))
    : undefined;
}

function readText(call: Value): Effect | undefined {
  const { name, path, parts, of } = call;
  const [first] = parts;
  if (/^inspect\.getsource(lines)?\(\)$/.test(path))
    return first?.origin === 'production' ? { is: 'source' } : undefined;
  if (/^((io|codecs)\.)?open\(\)$/.test(path) && first)
    return /[wax]/.test(textOf(parts[1]) ?? '') ? undefined : { is: 'read', from: [first] };
  if (/^(read_text|read_bytes|open)$/.test(name) && of?.of) return { is: 'read', from: [of.of] };
  const isSearch =
    first &&
    path.startsWith('subprocess.') &&
    findIn(first, (word) => /^(git )?(grep|rg|cat)\b/.test(textOf(word) ?? ''));
  const throws = name.startsWith('check_') || keyword(call, 'check')?.literal === true;
  return isSearch ? { is: 'read', from: [first], checks: throws && call.discarded } : undefined;
}
