import * as v from 'valibot';

export const METRIC_NAMES = [
  'coverage_pct',
  'skip_ratio',
  'test_hotspot',
  'change_coupling.drift',
  'change_coupling.expected',
  'change_coupling',
  'ccn',
  'hotspot',
] as const;
export type MetricName = (typeof METRIC_NAMES)[number];

/** Users may write `coverage-pct` for `coverage_pct`. */
export function canonicalMetricName(name: string): string {
  return name.toLowerCase().replaceAll('-', '_');
}

const flag = v.boolean('true or false');
const text = v.pipe(v.string('a quoted string'), v.nonEmpty('a string that is not empty'));
const texts = v.array(text, 'a list of strings, such as ["a", "b"]');
const folder = v.pipe(
  text,
  v.transform((typed) => typed.replaceAll('\\', '/').replace(/^\.(\/|$)|\/+$/g, '')),
  v.regex(/^(?!\/|\.\.(\/|$)|[a-z]:)[^*]*$/i, 'one folder inside the repository, such as "packages/web"'),
);
const amount = v.pipe(v.number('a number'), v.finite('a finite number'), v.minValue(0, 'a number from 0 up'));
const percentage = v.pipe(amount, v.maxValue(100, 'a number from 0 to 100'));
const count = v.pipe(v.number('a number'), v.integer('a whole number'), v.minValue(1, 'a number from 1 up'));
const variableName = v.pipe(text, v.regex(/^[A-Za-z_]\w*$/, 'the name of a variable, such as DATABASE_URL'));
const metricName = v.pipe(text, v.transform(canonicalMetricName), oneOf(METRIC_NAMES));
const drainRules = v.array(
  v.pipe(text, v.toLowerCase(), v.regex(/^(critical|high|medium)(:hotspot)?$/, 'like "critical" or "high:hotspot"')),
  'a list, such as ["critical", "high:hotspot"]',
);

function oneOf<const Options extends readonly string[]>(options: Options): v.PicklistSchema<Options, string> {
  return v.picklist(options, `one of ${options.map((option) => `"${option}"`).join(', ')}`);
}

/** A table that may be left out, and whose unknown keys are refused. */
function table<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.OptionalSchema<v.StrictObjectSchema<Entries, 'a table'>, v.InferInput<v.StrictObjectSchema<Entries, 'a table'>>> {
  const schema = v.strictObject(entries, 'a table');
  return v.optional(schema, {} as v.InferInput<typeof schema>);
}

export const configSchema = v.strictObject({
  git: table({
    since_days: v.optional(count, 90),
    exclude_paths: v.optional(texts, []),
    reader: v.optional(oneOf(['auto', 'git', 'isomorphic-git']), 'auto'),
  }),
  features: table({
    test: table({
      enabled: v.optional(flag, true),
      test_paths: v.optional(texts),
      coverage: table({
        enabled: v.optional(flag, true),
        lcov_paths: v.optional(texts),
        post_commit_refresh: v.optional(text),
      }),
      hotspot: table({ floor_ok: v.optional(amount, 25) }),
    }),
  }),
  metrics: table({
    disabled: v.optional(v.array(metricName, 'a list of metric names'), []),
    top_n: v.optional(count, 5),
    coverage_pct: table({ floor_ok: v.optional(percentage, 25), floor_critical: v.optional(percentage, 95) }),
    skip_ratio: table({ floor_ok: v.optional(percentage, 0.5), floor_critical: v.optional(percentage, 20) }),
    ccn: table({ floor_ok: v.optional(amount, 11), floor_critical: v.optional(amount, 25) }),
    hotspot: table({ floor_ok: v.optional(amount, 22) }),
    change_coupling: table({ min_coupling: v.optional(count, 3), min_lift: v.optional(amount, 2) }),
  }),
  policy: table({
    drain: table({
      must: v.optional(drainRules, ['critical:hotspot']),
      should: v.optional(drainRules, ['critical', 'high:hotspot']),
    }),
  }),
  project: table({
    workspaces: v.optional(
      v.array(v.strictObject({ path: folder, exclude_paths: v.optional(texts, []) }, 'a table'), 'a list of tables'),
      [],
    ),
  }),
  tests: table({
    top: v.optional(count, 3),
    effort: v.optional(oneOf(['low', 'medium', 'high']), 'high'),
    generation_cap: v.optional(count, 5),
    comment: v.optional(oneOf(['summary', 'card']), 'summary'),
    runner: v.optional(
      oneOf([
        'vitest',
        'jest',
        'mocha',
        'jasmine',
        'ava',
        'tap',
        'node:test',
        'pytest',
        'unittest',
        'django',
        'cargo',
        'go',
        'maven',
        'gradle',
        'custom',
      ]),
    ),
    build_tags: v.optional(texts),
    features: v.optional(texts),
    setup: v.optional(text),
    copy: v.optional(texts, []),
    services: table({
      up: v.optional(text),
      down: v.optional(text),
      env: v.optional(v.record(variableName, v.string('a quoted string'), 'a table, such as { PORT = "5432" }'), {}),
    }),
    custom_runner: v.optional(v.strictObject({ command: text, junit: text, coverage: v.optional(text) }, 'a table')),
  }),
});

export type Config = v.InferOutput<typeof configSchema>;
