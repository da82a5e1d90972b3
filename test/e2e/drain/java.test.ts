import { beforeEach, expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { plugin, singleModule } from '../../support/jvm.ts';
import { changesBy } from '../../support/mutation.ts';
import { needs } from '../../support/tools.ts';

const TEST_FILE = 'src/test/java/shop/PostTest.java';
const SOURCE = `package shop;

class Post {

	static int postage(int grams) {
		if (grams > 500) {
			return grams / 100;
		}
		return 4;
	}

}
`;
const testFile = (more = '') => `package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PostTest {

	@Test
	public void lightIsFlat() {
		assertEquals(4, Post.postage(1));
	}

${more}}
`;
/** It fails the build on a file that it would change. */
const FORMATTER = plugin(
  'io.spring.javaformat:spring-javaformat-maven-plugin:0.0.47',
  '<executions><execution><phase>validate</phase><goals><goal>validate</goal></goals></execution></executions>',
);
const post = (plugins) =>
  singleModule(['junit:junit:4.13.2'], { 'src/main/java/shop/Post.java': SOURCE, [TEST_FILE]: testFile() }, plugins);

beforeEach((context) => needs(context, 'mvn', '--version'));

test("a sound test lands in a form that the project's build accepts, and hollow ones do not", () => {
  const repo = post(FORMATTER);
  const maven = (phase) => repo.run('mvn', ['--batch-mode', '--quiet', phase]);
  expect(maven('validate')).toMatchObject({ status: 0 });
  const added = `  @Test public void onlyCalls() { Post.postage(900); }
  @Test public void heavyGoesByWeight() { assertEquals(9, Post.postage(900)); }
  @Test public void lightAgain() { assertEquals(4, Post.postage(2)); }
`;
  const { target } = d.drainWith(repo, [{ files: { [TEST_FILE]: testFile(added) } }]);
  expect(d.fates(target)).toMatchObject({ onlyCalls: 'no_assertion', heavyGoesByWeight: 'keep' });
  expect(repo.read(TEST_FILE).match(/(?<=void )\w+/g)).toEqual(['lightIsFlat', 'heavyGoesByWeight']);
  expect([repo.git('status', '--porcelain'), target.remaining_lines]).toEqual([` M ${TEST_FILE}`, []]);
  expect(maven('test')).toMatchObject({ status: 0 });
});

test('`heal mutate` tells which faults the suite misses', () => {
  const found = post().json(['mutate', '--jobs', '1']);
  expect(changesBy(found, 'killed')).toEqual([
    'the whole body is skipped',
    '`grams > 500` becomes `true`',
    '`grams > 500` becomes `grams <= 500`',
    '`return 4` becomes `return 5`',
  ]);
  expect(changesBy(found, 'survived')).toContain('`grams > 500` becomes `grams >= 500`');
  expect(changesBy(found, 'not_covered')).toContain('`grams / 100` becomes `grams * 100`');
});
