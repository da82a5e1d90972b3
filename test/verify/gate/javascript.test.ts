import fc from 'fast-check';
import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { CASES, fileWith, HEADER } from './javascript-cases.ts';
import { gate, outcomesOf } from './shop.ts';

const FILE = 'test/price.test.ts';

describe('a JavaScript test', () => {
  it.each(CASES)('%s → %s', async (body, outcome) => {
    expect(await outcomesOf(FILE, fileWith(body))).toEqual([outcome]);
  });

  it('is judged with what its hooks and module mocks set up', async () => {
    const text = `${HEADER}import { send } from '../src/mail';
      vi.mock('../src/mail', () => ({ send: vi.fn(() => 'sent') }));
      let basket, text;
      beforeEach(() => { basket = new Basket(); text = fs.readFileSync('src/price.ts', 'utf8'); });
      it('a', () => { expect(send()).toBe('sent'); });
      it('b', () => { expect(basket.total()).toBe(4); });
      it('c', () => { expect(text).toContain('count'); });
      describe('d', () => { afterEach(() => expect(basket.total()).toBe(4)); it('e', () => { basket.add(1); }); });
      it.todo('f');`;
    expect(await outcomesOf(FILE, text)).toEqual(['no_assertion', 2, 'reads_source', 'unchecked', 'unchecked']);
  });

  it.each([
    ['expect(new Basket()._cache).toEqual({ a: 1 });', '_cache'],
    ["expect(new Basket()['lines']).toEqual([1]);", 'lines'],
    ['expect((new Basket() as any).lines).toEqual([1]);', 'lines'],
    ['const mine = { _a: price(2) }; expect(mine._a).toBe(new Basket().total());', undefined],
  ])('%s reaches for %s', async (body, member) => {
    expect((await gate(FILE, fileWith(body))).tests[0].private_member).toBe(member);
  });

  it('is unchecked when its helpers multiply without end', async () => {
    const helpers = Array.from({ length: 30 }, (_, at) => `function h${at}() { h${at + 1}(); h${at + 1}(); }`);
    expect(await outcomesOf(FILE, `${helpers.join('\n')}\nit('a', () => { h0(); });`)).toEqual(['unchecked']);
  });
});

describe('a verdict', () => {
  const style = fc.record({
    printWidth: fc.integer({ min: 20, max: 160 }),
    semi: fc.boolean(),
    singleQuote: fc.boolean(),
    useTabs: fc.boolean(),
    arrowParens: fc.constantFrom('always', 'avoid'),
  });

  it('does not change with the formatting', async () => {
    const property = fc.asyncProperty(fc.constantFrom(...CASES), style, async ([body, outcome], options) => {
      const text = await format(fileWith(body), { ...options, parser: 'babel-ts' });
      expect(await outcomesOf(FILE, text.replaceAll('(\n', '( // a remark\n'))).toEqual([outcome]);
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });

  it('does not change with the name of a local', async () => {
    const names = fc.oneof(
      fc.constantFrom('mock', 'spy', 'source', 'expected', 'done', 'verify', 'should', 'calls'),
      fc.stringMatching(/^q[a-zA-Z_]{1,8}$/),
    );
    const withLocals = CASES.filter(([body]) => body.includes('local'));
    const property = fc.asyncProperty(fc.constantFrom(...withLocals), names, async ([body, outcome], name) => {
      expect(await outcomesOf(FILE, fileWith(body.replaceAll('local', name)))).toEqual([outcome]);
    });
    await fc.assert(property, { seed: 6, numRuns: 150 });
  });
});
