import { expect, it } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';
import { findTraits } from '../../src/languages/traits/find-traits.ts';
import { testPlatform } from '../../src/languages/traits/platforms.ts';

/** Each sample marks what is expected of a line in a comment at its end. */
const SAMPLES = {
  'a.ts': `
class Box {
  get size() { return this.n; } // trivial
  set size(n) { this.n = n; } // trivial
  get area() { return this.n * this.n; }
  empty() { return this.n === 0; }
  /** @deprecated Use size. */
  length() { return count(this); } // deprecated
  /** @param n Was \`@deprecated\` once. */
  open(n) {
    try { go(); }
    catch { retry(); } // error
    if (isWindows) start(); // foreign
    else throw new Error('no'); // error
  }
}
/** @deprecated */
export const old = () => go(); // deprecated
const load = () => import('./a.ts'); // trivial
`,
  'a.py': `
class Box:
    def size(self): # trivial
        """Its size."""
        return self._n
    @deprecated("Use size")
    def length(self): # deprecated
        return count(self)
    def older(self): # deprecated
        warnings.warn("Use size", DeprecationWarning)
        return count(self)
    def open(self, mode):
        if mode:
            warnings.warn("Drop mode", DeprecationWarning)
        if sys.platform != "win32":
            raise ValueError(mode) # error
        else: # foreign
            start() # foreign
`,
  'a.go': `package a
func (b *Box) Size() int { return b.n } // trivial
// Deprecated: use Size.
func (b *Box) Len() int { return count(b) } // deprecated
func Open() error {
	if err := start(); err != nil { return err } // error
	if runtime.GOOS == "windows" { start() } // foreign
	return nil
}
`,
  'a.rs': `
impl Box {
    fn name(&self) -> &str { &self.name } // trivial
    #[deprecated(note = "use name")]
    fn title(&self) -> String { upper(self) } // deprecated
    #[cfg(not(unix))]
    #[inline]
    fn start(&self) { go(); } // foreign
    #[cfg(any(windows, feature = "all"))]
    fn open(&self) -> Result<()> {
        Err(Closed) // error
    }
}
`,
  'A.java': `
class Box {
  Box(Lid lid) { this.lid = Objects.requireNonNull(lid); } // trivial
  int getSize() { return this.size; } // trivial
  void setSize(int size) { this.size = size; } // trivial
  @Deprecated int length() { return count(this); } // deprecated
  int open(int n) {
    if (n < 0) throw new IllegalArgumentException("no"); // error
    if (System.getProperty("os.name").startsWith("Windows"))
      unlock(); // foreign
    return n + 1;
  }
}
`,
  'A.scala': `
class Box {
  def size: Int = n // trivial
  @deprecated("use size", "1.0") def length: Int = count(this) // deprecated
  def open(n: Int): Int = {
    if (n < 0) throw new Error("no") // error
    n + 1
  }
}
`,
};

it.each(Object.entries(SAMPLES))('finds the traits in %s', async (path, text) => {
  const { functions } = await outlineOf(path, text);
  const traits = await findTraits(path, text, functions, 'linux');
  const marked = (word) => text.split('\n').flatMap((line, at) => (line.endsWith(` ${word}`) ? [at + 1] : []));
  const starts = (symbols) => functions.filter(({ symbol }) => symbols.includes(symbol)).map(({ start }) => start);
  const lines = (ranges) =>
    ranges.flatMap(({ start, end }) => Array.from({ length: end - start + 1 }, (_, at) => start + at));
  expect({
    trivial: starts(traits.trivial),
    deprecated: starts(traits.deprecated),
    error: lines(traits.errorPaths),
    foreign: lines(traits.foreign),
  }).toEqual(Object.fromEntries(['trivial', 'deprecated', 'error', 'foreign'].map((word) => [word, marked(word)])));
});

it.each([
  ['open_windows.go', 'package a\nfunc Open() {}\n'],
  ['open.go', '//go:build !unix && cgo\n\npackage a\nfunc Open() {}\n'],
  ['console.py', 'import sys\nassert sys.platform == "win32"\n'],
])('knows that all of %s is for another platform', async (path, text) => {
  expect((await findTraits(path, text, [], 'linux')).foreign).toMatchObject([{ start: 1 }]);
  expect((await findTraits(path, text, [], 'win32')).foreign.filter(({ end }) => end > 0)).toEqual([]);
});

it.each([
  ["(process.platform === 'win32')", false],
  ["process.platform !== 'win32'", true],
  ['!isWindows && ready', undefined],
  ['ready && isWindows', false],
  ['(a || b) && (isMac || isWindows)', false],
  ['sys.platform.startswith("linux") or forced', true],
  ['sys.platform not in ("darwin", "win32")', true],
  ['cfg(all(unix, not(target_os = "macos")))', true],
  ['win && windows.length', undefined],
  ['options.platform === "win32"', undefined],
  ['device.platform == "ios"', undefined],
  ['result === WIN', undefined],
  ['isWindows(path)', undefined],
])('on Linux, %s is %s', (condition, holds) => {
  expect(testPlatform(condition, 'linux')?.holds).toBe(holds);
});
