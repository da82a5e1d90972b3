const UNIT = /^(ms|s|secs?|seconds|millis|milliseconds|mins?|minutes)$/;
const SURROUNDINGS =
  /^(timeout|delay|retry|retries|wait|interval|poll|port|host|url|baseurl|path|dir|directory|fixtures?|file|filename)$/;

/** Whether the name says that it holds where or how long a test runs, and nothing about what it checks. */
export function isSafeName(name: string): boolean {
  const words = (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
  while (UNIT.test(words.at(-1) ?? '')) words.pop();
  return [words.slice(-1), words.slice(-2)].some((ending) => SURROUNDINGS.test(ending.join('')));
}
