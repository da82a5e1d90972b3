// What a test says about itself.

/** Tells the audit and `heal vet` to leave a test be. Its reason is in one of the two groups. */
export const KEEP_COMMENT =
  /(?:\bheal:keep\b|\bgstack:test-value\s+keep\b)(?:[ \t]+reason=(?:"([^"\n]*)"|'([^'\n]*)'))?/;

const NO_ERROR =
  /\b(not|never|no|without|n'?t|doesnt|dont|wont|shouldnt|cannot)\b( \w+){0,3}? (throw|rais|crash|panic|error|exception|fail|reject|blow|explod|hang|break|warn)|n't( \w+){0,2}? (throw|rais|crash|panic|error|fail|reject|blow|explod|hang|break)|\bno ?(throw|raise|op)\b/;
const BOUNDARY =
  /\b(empty|zero|negative|null|nil|none|undefined|missing|invalid|boundary|edge|limit|overflow|max(imum)?|min(imum)?|errors?|malformed|unknown|[45]\d\d)\b/;

/** `doesNotThrow` and `test_does_not_raise` as plain words. */
export function plainWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_\s]+/g, ' ')
    .replaceAll('’', "'")
    .toLowerCase();
}

export function promisesNoError(words: string): boolean {
  return NO_ERROR.test(plainWords(words));
}

export function speaksOfBoundary(name: string): boolean {
  return BOUNDARY.test(plainWords(name));
}
