import { expect, test } from 'vitest';
import { mutantsIn, mutantsOf } from '../../../src/verify/mutants/mutants.ts';
import { readSource } from '../../../src/verify/mutants/source.ts';

/** Lines that end in a comment `free` must have mutants, and no other line may. */
const CASES = {
  'the condition around the call': [
    'a.js',
    `function wipe(days) {
  if (days >= 0) {
    fs.rmSync(dir + '/old', { recursive: true });
    return 'wiped'; // free
  }
  return 'kept'; // free
}`,
  ],
  'an early exit, and what it depends on': [
    'a.ts',
    `const LIMIT = 30;
function isOld(days) {
  return days > LIMIT;
}
function wipe(days, n) {
  const label = n * 2; // free
  const age = days - 1;
  if (!isOld(age))
    return;
  assertInside(dir);
  unlinkSync(dir);
  if (n > 3) count++; // free
}`,
  ],
  'a call through a helper of the same file': [
    'a.js',
    `function drop(name) {
  execSync('dropdb ' + name);
}
function tidy(force) {
  force === true && drop(name);
}`,
  ],
  'a filter before the callback': [
    'a.js',
    `function tidy(files) {
  files
    .filter((file) => file.endsWith('.tmp'))
    .forEach((file) => fs.unlinkSync(file));
}`,
  ],
  'a list that is filled for the call': [
    'a.py',
    `def tidy(files, n):
    doomed = []
    for name in files:
        if name.startswith("tmp"):
            doomed.append(name)
    for name in doomed:
        os.remove(name)
    return n + 1  # free
`,
  ],
  'an earlier arm of the same choice': [
    'a.py',
    `def tidy(mode):
    if mode == "keep":
        pass
    elif mode != "dry":
        shutil.rmtree(root)
`,
  ],
  'a raise that comes first': [
    'a.py',
    `def tidy(n):
    if n < 1:
        raise Refused(n)  # free
    cursor.execute("DELETE FROM orders")
`,
  ],
  'code whose failure leads to the call': [
    'a.js',
    `function load(n) {
  try {
    cache = read(n + 1);
  } catch {
    fs.rmSync(store);
  }
}`,
  ],
  Go: [
    'a.go',
    `package a
func Tidy(n int) int {
	if n > 3 {
		os.RemoveAll(root)
	}
	return n + 1 // free
}`,
  ],
  Rust: [
    'a.rs',
    `fn tidy(n: u8) -> u8 {
    assert!(n > 1);
    if n > 3 {
        std::fs::remove_dir_all(root()).unwrap();
    }
    n + 1 // free
}`,
  ],
  "Java's files and programs": [
    'A.java',
    `class A {
  int tidy(int n) throws IOException {
    if (n > 3) Files.deleteIfExists(root);
    if (n > 4) new ProcessBuilder("rm", name).start();
    return 1 + 1; // free
  }
}`,
  ],
  "a wrapper that borrows another language's name": [
    'a.scala',
    `object A {
  def tidy(n: Int): Int = {
    if (n > 3) rmtree(root)
    n + 1 // free
  }
}`,
  ],
  'a program is guarded where it is started, and not all the way up': [
    'a.py',
    `def quote(word):
    return word + suffix  # free
def run(word):
    subprocess.call(quote(word))
def build(n):
    if n > 1:
        run("make")
def main(n):
    if n > 1:  # free
        formatter.write_text(build(n))  # free
`,
  ],
  'collections and patterns are not the system': [
    'a.js',
    `function f(map, n) {
  if (n > 1) // free
    map.delete(pattern.exec(n)); // free
}`,
  ],
};

test.each(Object.entries(CASES))('%s', async (_, [file, text]) => {
  const free = text.split('\n').flatMap((line, at) => (line.endsWith(' free') ? at + 1 : []));
  expect([...new Set((await mutantsOf(file, text)).map(({ line }) => line))]).toEqual(free);
});

test('under confinement, only what it does not protect is guarded', async () => {
  const calls = ['fs.rmSync(a)', 'execSync(a)', 'db.users.drop()', 'process.kill(a)'];
  const source = await readSource(
    'a.js',
    calls.map((call, at) => `function f${at}(n) { if (n > 1) ${call}; }`).join('\n'),
  );
  const free = (exposed) => [...new Set(mutantsIn(source, [1, 4], { exposed }).map(({ line }) => line))];
  expect(free({ files: false, programs: false })).toEqual([1, 2]);
  expect(free({ files: false, programs: true })).toEqual([1]);
  expect(free({ files: true, programs: true })).toEqual([]);
});
