// Names that mean the same in the tests of several languages: Playwright's, Testing Library's, and the commonest methods.

export const FINDS = /^((get|query|find)(All)?By\w+|get_by_\w+|locator|frameLocator|frame_locator)$/;
export const NARROWS = /^(first|last|nth|filter)$/;
export const TIMING =
  /(^|\.)(waitForTimeout|wait_for_timeout|waitForLoadState|wait_for_load_state|setTimeout|[sS]leep|advanceTimersByTime(Async)?)$/;
export const DURATION = /^([\d.]|["'](load|domcontentloaded|networkidle)["']$)/;
export const MERGES_INTO_ARGUMENT = /^(merge|assign|extend|deepmerge)$/;
export const MERGES_INTO_RECEIVER = /\.(update|push|append|extend|unshift|splice|pop|shift|clear|insert)$/;
export const NEEDS_AWAIT = /\b(resolves|rejects|page)\b/;
export const OWN_MEMBER = /^(self|this|cls)\./;
export const UPDATES_SNAPSHOTS =
  /(?<![\w-])(-u|--(update-?snapshots?|snapshot-update))(?![\w-])|\bupdate_?Snapshots?\b(?!\W{1,4}(false|none))/gi;
export const FALLS_BACK_ON_TRUE = /(\|\||\bor\b)\s*(true|True|1)\b/;
/** An expression that picks one of its operands. */
export const CHOOSES = /\b(min|max|clamp)\(|\?|\|\||\b(or|if)\b/;

export const HELPER_NAME = /^(assert|expect|verify|check|should|ensure|require|must)([A-Z_]|$)/;

/** Named like such a helper, but the language's or the runner's own. */
export const NOT_A_HELPER = /^(require|expect)$/;
export const CHECKER_NAME = /^(expect|assert)/;
export const LEAVES_LOOP = /^(break|continue)/;
export const OPENS_STRING = /^\w?["'`]/;
export const FAKES_TIMERS = /timers/i;
