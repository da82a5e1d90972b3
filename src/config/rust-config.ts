// The Rust tool called heal (crate heal-cli) shares most of our keys. This maps its configuration onto ours.

export const RUST_CONFIG_FILE = '.heal/config.toml';

type Table = Record<string, unknown>;

export interface AdaptedConfig {
  /** Shaped like a parsed heal.toml, and not yet validated. */
  settings: Table;
  /** The dotted keys, or `key: value` for one entry of a list, that set up jobs which we do not do. */
  passedOver: string[];
}

/** `true` marks a key that means the same in both tools; a list holds the shape of its tables. */
interface Shape {
  [key: string]: true | Shape | [Shape];
}

const SHARED_KEYS: Shape = {
  git: { since_days: true, exclude_paths: true },
  features: {
    test: {
      enabled: true,
      test_paths: true,
      coverage: { enabled: true, lcov_paths: true, post_commit_refresh: true },
      hotspot: { floor_ok: true },
    },
  },
  metrics: {
    disabled: true,
    top_n: true,
    ccn: { floor_ok: true, floor_critical: true },
    hotspot: { floor_ok: true },
    change_coupling: { min_coupling: true, min_lift: true },
  },
  policy: { drain: { must: true, should: true } },
  project: { workspaces: [{ path: true, exclude_paths: true }] },
};

/** What each name in its `metrics.disabled` turns off here. */
const DISABLED_METRICS = new Map<unknown, string[]>([
  ['change_coupling', ['change_coupling', 'change_coupling.drift', 'change_coupling.expected']],
  ['churn', []],
  ['cognitive', []],
  ['duplication', []],
  ['lcom', []],
]);

export function adaptRustConfig(parsed: Table): AdaptedConfig {
  const passedOver: string[] = [];
  const settings = keepShared(withAllExclusions(parsed), SHARED_KEYS, '', passedOver) as Table;

  const translate = (key: string, ours: (entry: unknown) => unknown[]): void => {
    const names = key.split('.');
    const name = names.pop() ?? '';
    const table = tableAt(settings, names);
    if (!Array.isArray(table[name])) return;
    passedOver.push(...table[name].filter((entry) => ours(entry).length === 0).map((entry) => `${key}: ${entry}`));
    table[name] = table[name].flatMap(ours);
  };
  translate('metrics.disabled', (name) => DISABLED_METRICS.get(name) ?? [name]);
  // A finding that is ok has no place in our queue.
  for (const tier of ['must', 'should']) {
    translate(`policy.drain.${tier}`, (rule) => (rule === 'ok' || rule === 'ok:hotspot' ? [] : [rule]));
  }
  // There an empty list of test paths means the conventions, and a blank command means none.
  const test = tableAt(settings, ['features', 'test']);
  if (Array.isArray(test.test_paths) && test.test_paths.length === 0) delete test.test_paths;
  const coverage = tableAt(test, ['coverage']);
  if (String(coverage.post_commit_refresh).trim() === '') delete coverage.post_commit_refresh;
  return { settings, passedOver: [...new Set(passedOver)] };
}

/** There `metrics.loc` decides what every metric leaves out: its own paths, with or without those under `git`. */
function withAllExclusions(parsed: Table): Table {
  const { exclude_paths: own = [], inherit_git_excludes: inherits, ...loc } = tableAt(parsed, ['metrics', 'loc']);
  const git = tableAt(parsed, ['git']);
  const inherited = inherits === false ? [] : (git.exclude_paths ?? []);
  if (!Array.isArray(own) || !Array.isArray(inherited) || (own.length === 0 && inherits === undefined)) return parsed;
  return {
    ...parsed,
    git: { ...git, exclude_paths: [...inherited, ...own] },
    metrics: { ...tableAt(parsed, ['metrics']), loc },
  };
}

/** A value of the wrong type is kept, so that validation names it. */
function keepShared(value: unknown, shape: Shape[string], prefix: string, passedOver: string[]): unknown {
  if (Array.isArray(shape)) {
    return Array.isArray(value) ? value.map((item) => keepShared(item, shape[0], prefix, passedOver)) : value;
  }
  if (shape === true || !isTable(value)) return value;
  const kept: Table = {};
  for (const [key, inner] of Object.entries(value)) {
    const innerShape = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (innerShape === undefined) {
      if (!isEmptyTable(inner)) passedOver.push(prefix + key);
      continue;
    }
    const shared = keepShared(inner, innerShape, `${prefix}${key}.`, passedOver);
    if (!isEmptyTable(shared)) kept[key] = shared;
  }
  return kept;
}

function tableAt(table: Table, names: string[]): Table {
  return names.reduce((outer, name) => (isTable(outer[name]) ? outer[name] : {}), table);
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function isEmptyTable(value: unknown): boolean {
  return isTable(value) && Object.keys(value).length === 0;
}
