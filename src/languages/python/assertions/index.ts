import type { AssertionRules } from '../../assertions/dialect.ts';
import { rootOf } from '../../assertions/values.ts';
import { foldersAbove, joinPath } from '../../paths/segments.ts';
import { partsOf } from '../../syntax/reading.ts';
import { readCheck } from './checks.ts';
import { isCallRecord, readDouble } from './doubles.ts';
import { lowering } from './lower.ts';
import { readText } from './source-text.ts';
import { columnOf } from './tables.ts';

const HARMLESS = new Set(
  `abc argparse array ast asyncio base64 builtins collections concurrent contextlib copy csv ctypes dataclasses datetime
  decimal enum errno fractions functools gc glob gzip hashlib heapq http importlib inspect io itertools json logging math
  mock multiprocessing operator os pathlib pickle platform pprint pytest queue random re shlex shutil signal socket sqlite3
  stat string struct subprocess sys tempfile textwrap threading time traceback types typing unittest urllib uuid warnings
  weakref zipfile freezegun httpx hypothesis numpy pandas requests print len list next setattr sorted str repr`.split(
    /\s+/,
  ),
);
const BUILT_IN_METHOD =
  /^(append|extend|insert|remove|pop|clear|index|count|sort|reverse|copy|get|items|keys|values|update|setdefault|add|discard|(en|de)code|format|join|r?split(lines)?|[lr]?strip|lower|upper|replace|r?find|(starts|ends)with|isoformat|strftime|timestamp|total_seconds|read|write|close|groups?)$/;
const OWN_FIXTURE = /^<(tmp_path|tmpdir|cap(sys|fd|log)|monkeypatch|mocker|recwarn|request)\w*>$/;
const PLAIN_DECORATOR =
  /^@\s*([\w.]*\.)?(mark\.|patch\b|skip|given\b|settings\b|example\b|freeze_time\b|parameterized\b|override_settings\b|staticmethod|requires?_|needs_)/;

export const assertions: AssertionRules = {
  lower: lowering.file,
  effectOf: (value, site) => readDouble(value, site) ?? readText(value) ?? readCheck(value, site),
  isHarmless(call) {
    const { name, origin } = rootOf(call);
    if (
      /^<self>\.(add(Class)?Cleanup|skipTest|subTest|setUp|tearDown|asyncSetUp|asyncTearDown|__init__)/.test(call.path)
    )
      return true;
    return origin === 'global' || OWN_FIXTURE.test(name) || HARMLESS.has(name.split('.')[0] ?? '');
  },
  isCallRecord,
  isBuiltInMethod: (name) => BUILT_IN_METHOD.test(name),
  pure: /^(len|str|int|float|bool|abs|min|max|sum|sorted|round|list|tuple|pytest\.approx|\.(upper|lower|strip|split|join|startswith|endswith))\(\)$/,
  keepsEmpty: /^(range|len|enumerate|zip|sorted|reversed|list|tuple|set|dict|\.(items|keys|values))$/,
  column: columnOf,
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
