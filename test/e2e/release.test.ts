// What the last release stored, where reading it means running tests.
import { expect, test } from 'vitest';
import { leftByRelease, printed } from '../support/release.ts';

test('its landed tests are found by their value cards and proved again, and a deleted one is missed', () => {
  const repo = leftByRelease();
  const proved = ({ tests }) =>
    tests.map(({ file, name, line, verdict, card }) => [file, name, line, verdict, card.protects]);
  expect(proved(repo.json(['prove', '--landed']))).toEqual(proved(printed('prove')));
  repo.commit({ 'test/tip.test.js': null });
  const { tests } = repo.json(['prove', '--landed'], { exit: 1 });
  expect(tests.map(({ verdict }) => verdict)).toEqual(Array(4).fill('missing'));
});

test('its interrupted run is resumed, and lands the tests that it had written', () => {
  const repo = leftByRelease();
  const { calls } = JSON.parse(repo.read('.git/heal/state/drain.json'));
  const { targets } = repo.json(['tests', '--resume', '--yes']);
  expect(targets).toMatchObject([{ target: 'src/toll.js:toll', outcome: 'landed' }]);
  for (const { name } of calls[0].tests) expect(repo.read('test/toll.test.js')).toContain(name);
});
