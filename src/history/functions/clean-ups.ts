// Tells from a commit's subject whether it only pleases a linter, a formatter or a type checker.

/** Names that mean nothing else. Many more end in "lint" or "fmt". */
const TOOL = [
  '(?!s?[fgps]lint)\\w*lint(s|ing|ers?|ed)?|\\w+fmt|gofumpt|goimports|go ?vet|golangci|staticcheck|errcheck|ineffassign|gosec',
  'gocritic|ruff|(auto|py)?flakes?8|pyflakes|isort|yapf|(auto)?pep ?-?8|py(code|doc)style|pyupgrade|mypy|(based)?pyright',
  'pylance|pytype|pyrefly|prettier|biome|js[hc]int|standardjs|(vue-)?tsc|svelte-check|knip|clippy|rubocop|sorbet|phpstan',
  'psalm|php-?cs|checkstyle|(spot|find)bugs|spotless|detekt|scalafix|scalastyle|clang-(tidy|format)|cppcheck|shellcheck',
  'codespell|sonar(qube|cloud)|codacy|deepsource|code ?climate|credo|dialyzer|autofix\\.ci|pre-commit(\\.ci| (auto|errors?|failures?|checks?|issues?))',
  'type[- ]?check\\w*|static (analy\\w+|typ\\w+|checks?)|cod(e|ing)[- ]?(style|smells?|standards?|format\\w*)|noqa|ts-(ignore|expect-error)',
].join('|');

/** Names with another meaning, which count only beside a word for what such a tool prints. */
const PLAIN_TOOL = 'black|ty|pyre|bandit|flow|xo|standard|revive|vet|fmt|formatter|ts|typescript|typing|style|compiler';
const FAULTS = 'errors?|issues?|problems?|failures?|checks?|formatting|fix(es)?';
const NOTICES = 'warnings?|complaints?|violations?|offen[cs]es|nits|diagnostics';

/** What is put right when nothing else is named: "fix types", but not "fix the types of columns in exports". */
const FORM =
  'types|typings?|type (errors?|issues?|problems?)|annotations|format(ting)?|fmt|indentation|line lengths?|long lines|imports? (order|sort)\\w*|black|flow|vet|xo|ty';
const FIX = '\\bfix\\w*(\\([^)]*\\))?[ :!]+';
const FILLER = '(the|some|an?|all|more|few|up|minor|small|new|remaining|several|various|internal|code|js|python) ';
const END = '\\s*(\\(#\\d+\\))?\\.?$';

const CLEAN_UP = new RegExp(
  [
    `\\b(${TOOL})\\b`,
    `\\b(${PLAIN_TOOL}) (${NOTICES})\\b`,
    `\\b(?!standard error|formatter|compiler|flow)(${PLAIN_TOOL}) (${FAULTS})\\b`,
    `\\b(by|per|for|run|apply) (black|ty|pyre|bandit|xo|revive|vet|the formatter)${END}`,
    `\\btype[- ](hints?|annotations?|ignores?|warnings?|stubs?)\\b`,
    `${FIX}(${FILLER})*(${FORM})${END}`,
    `${FIX}(${FILLER})*(type (errors|issues)|typings?) (in|after|from|reported|found)\\b`,
    `^\\W*(${FILLER})*(types?|typing|format(ting)?|style) fix(es)?${END}`,
    `^\\W*(types?|typings?|fmt)(\\(.*?\\))?!?:|\\bfix\\((types|typings?|fmt)\\)`,
    // "Fix a few more foo warnings", whatever foo is. A warning that the product gives is its behaviour.
    `${FIX}((?!log|show|emit|print|display|duplicate|missing|spurious|false|wrong|incorrect)[\\w./'"\`-]+ ){0,4}(${NOTICES})(${END}|,| (in|from|about|and|after|reported|regarding)\\b)`,
    '\\b(issues|errors|problems|findings|warnings) (reported|flagged|detected|raised) by\\b',
    '\\b(make|keep)s? .{1,30} happy\\b|\\b(appease|placate|pacify)\\b',
    `${FIX}((?!drop|remove)\\S+ ){0,3}unused (import|var|arg|param)\\w*`,
  ].join('|'),
  'i',
);

/** A linter's or a compiler's number for a rule: E501, SA1019, TS2345. */
const RULE_CODE =
  /\b([EWF]\d{3}|(B|UP|SIM|RUF|ANN|RET|ARG|PTH|TRY)\d{3}|(PL[CERW]|SA|ST|TS|SC)\d{4})\b|\bno-(unused|explicit|undef)\b/;

/** A tool may find a real fault. */
const SYMPTOM =
  /\b(crash\w*|panics?|deadlock|segfault|(data )?race|leaks?|overflow|injection|regression|(nil|null) (pointer|deref\w*)|at run[- ]?time|CVE-\d+)\b/i;

export function isCleanUp(subject: string): boolean {
  const start = subject.slice(0, 200);
  return (CLEAN_UP.test(start) || RULE_CODE.test(start)) && !SYMPTOM.test(start);
}
