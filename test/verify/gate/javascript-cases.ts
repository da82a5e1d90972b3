import { casesOf } from './shop.ts';

export const HEADER = `import assert from 'node:assert';
import fs from 'node:fs';
import { join } from 'node:path';
import { execSync } from 'node:child_process';
import fc from 'fast-check';
import sinon from 'sinon';
import request from 'supertest';
import { expect, it, vi } from 'vitest';
import { conforms } from 'some-kit';
import { assertPriced, Basket, order, price, RATE } from '../src/price';
import * as prices from '../src/price';
import raw from '../src/price.ts?raw';
import { agrees, assertNothing, Probe, same } from './support';
import { lost } from './missing';
const old = require('./support/old.cjs');
const seen = [];
`;

/** Bodies of `async (t) => {…}`. */
export const CASES = casesOf({
  3: `
    let local; try { price(1); } catch (error) { local = error; } expect(local).toBeInstanceOf(TypeError);
    expect(await price(1).catch((error) => error)).toBeInstanceOf(TypeError);
    expect(price(0)).toBe(0);
    await expect(price(1)).rejects.toThrow('no');
    assert.throws(() => price(1), RangeError);
    try { price(1); } catch (local) { return; } throw new Error('no error');
    try { price(1); expect(true).toBe(false); } catch (local) { expect(local.message).toBe('no'); }
    await t.throwsAsync(price(1));`,
  2: `
    fc.assert(fc.property(fc.nat(), (local) => price(local) % 4 === 0));
    price(2).then((local) => t(local === 8 ? undefined : new Error('differs')));
    const local = price(2); expect(local).toBe(8);
    expect(price(2)).to.be.above(3).and.below(9);
    expect(price(2) > 3).to.be.true;
    price(2).should.equal(8);
    t.is(price(2), 8);
    t.same(price(2), 8);
    t.assert.strictEqual(price(2), 8);
    await expect(t.page.getByRole('cell')).toHaveText('8');
    await expect.poll(() => price(2)).toBe(8);
    await request(order).get('/').expect(200);
    same(price(2), 8);
    agrees(price(2), 8);
    old.holds(price(2), 8);
    new Probe().sees(price(2), 8);
    same.bind(null, price(2))(8);
    if (price(2) !== 8) throw new Error('wrong');
    price(2) === 8 || assert.fail();
    [1, 2].forEach((local) => expect(price(local)).toBe(local * 4));
    order(2, { ring(local) { assert.equal(local, 8); } });
    let local = false; order(2, { ring: () => { local = true; } }); expect(local).toBe(true);
    const local = []; order(2, { ring: (sum) => local.push(sum) }); expect(local).toEqual([8]);
    const local = { n: 1 }; price(local); expect(local.n).toBe(1);
    const local = {}; for (const key of ['a']) local[key] = price(2); expect(local).toEqual({ a: 8 });
    order(2, seen); expect(seen).toEqual([8]);
    const basket = new Basket(); const local = basket.sum; basket.add(2); expect(basket.sum).toBe(local);
    const local = price(2); { const local = 8; void local; } expect(local).toBe(8);
    const local = vi.fn(price); expect(local(2)).toBe(8);
    vi.spyOn(prices, 'price'); expect(prices.price(2)).toBe(8);
    try { expect(price(2)).toBe(8); } catch (local) { throw local; }
    try { expect(price(2)).toBe(8); } catch (local) { t(local); }
    try { expect(price(2)).toBe(8); } finally { price(1); }
    expect(RATE.toString()).toBe('4');
    expect(price(fs.readFileSync('src/price.ts', 'utf8'))).toBe(8);
    expect(fs.readFileSync(join(__dirname, 'fixtures', 'price.ts'), 'utf8')).toBe('a');
    const local = fs.mkdtempSync('a'); order(local); expect(fs.readFileSync(join(local, 'src/price.ts'))).toBe('a');
    price(2); expect({}.polluted).toBeUndefined();
    price(2); expect('a warning').toHaveBeenWarned();`,
  1: `
    expect(prices.ledgerBook(2)).toBeTruthy();
    assert.ok(prices.table(2));
    expect(!!order(2)).toBe(true);
    expect(order(2)).toEqual({ id: expect.any(String) });
    expect(price(2)).toBeTruthy();
    expect(price(2)).not.toBeNull();
    expect(new Basket()).toBeInstanceOf(Basket);
    expect(price(2)).toEqual(expect.any(Number));
    assert.ok(typeof price(2) === 'number');
    expect(price(2)).toBe(price(2));
    /* never throws for an odd count */ assert.doesNotThrow(() => price(3));
    order(2, { ring: t });
    await new Promise((local) => order(2, { ring: local }));
    t.plan(1); order(2, { ring: () => t.pass() });`,
  unchecked: `
    conforms(price(2));
    lost(price(2));
    [price].forEach((local) => conforms(local));
    type Local = Expect<Equal<number, ReturnType<typeof price>>>;`,
  mock_only: `
    const local = sinon.spy(); order(2, { ring: local }); sinon.assert.calledWith(local, 8);
    const local = sinon.spy(); order(2, { ring: local }); assert.ok(local.calledOnce);
    const local = vi.fn(); order(2, { ring: local }); const [[sum]] = local.mock.calls; expect(sum).toBe(8);
    const local = t.mock.fn(); order(2, { ring: local }); assert.equal(local.mock.callCount(), 1);
    const local = vi.spyOn(prices, 'price'); order(2); expect(local).toHaveBeenCalled(); expect(1).toBe(1);`,
  no_assertion: `
    fc.assert(fc.property(fc.nat(), (local) => { price(local); }));
    await expect(price(2)).resolves.toBe(1).catch(() => {});
    try { expect(price(2)).toBe(1); } catch { expect(1).toBe(1); }
    assert.ok([price(2) === 1]);
    assert.ok('costs ' + price(2));
    expect(price(2) === 1).toBeDefined();
    expect(price(2) ? 1 : 1).toBe(1);
    const local = vi.fn().mockRejectedValue(new Error('no')); await expect(local()).rejects.toThrow('no');
    assertPriced(price(2));
    assertNothing(price(2));
    price(2); same(8, 8);
    price(2); t();
    price(2); t.pass();
    const local = () => { const sum = price(2); if (!sum) throw new Error('none'); return sum; }; expect(local()).toBe;
    console.assert(price(2) === 8);
    await request(order).get('/');
    await new Promise((local) => setTimeout(local, 5)); price(2);
    expect(() => price(2)).not.toThrow();
    const local = { sum: 8 }; price(2); expect(local.sum).toBe(8);
    price(2); expect([1, 2]).toHaveLength(2);
    price(2); expect(2 + 2).toBe(4);
    const local = price(2); const other = local; expect(other).toEqual(local);
    const local = price(2); assert(local === 8 || local !== 8);
    expect(price(2) === 9 || true).toBe(true);
    expect(price(2).length).toBeGreaterThanOrEqual(0);
    expect(price(2)).to.equal;
    expect(price(2)).not;
    if (false) expect(price(2)).toBe(9);
    false && expect(price(2)).toBe(9);
    for (const local of []) expect(price(local)).toBe(9);
    [].forEach((local) => expect(price(local)).toBe(9));
    const local = () => expect(price(2)).toBe(9);
    try { same(price(2), 9); } catch (local) { console.log(local); }
    try { price(2); assert.fail('no error'); } catch {}
    await price(2).then((local) => expect(local).toBe(9)).catch(() => {});
    expect(() => { throw new Error('mine'); }).toThrow();
    vi.spyOn(prices, 'price').mockReturnValue(9); expect(prices.price(2)).toBe(9);
    const local = sinon.stub().returns(9); assert.equal(local(), 9);
    const local = vi.fn(() => 9); expect(local()).toBe(9);
    const local = { get: vi.fn().mockResolvedValue({ sum: 9 }) }; expect((await local.get()).sum).toBe(9);
    order(2, { ring() { throw new Error('boom'); } });`,
  reads_source: `
    expect(price + '').toContain('count');
    expect(fs.readFileSync(require.resolve('../src/price'), 'utf8')).toContain('count');
    expect(fs.readFileSync('src/' + 'price' + '.ts', 'utf8')).toContain('count');
    for (const local of ['src/price.ts', 'src/mail.ts']) expect(fs.readFileSync(local, 'utf8')).toContain('export');
    execSync('grep -rq count src');
    const local = fs.readFileSync(join(__dirname, '..', 'src', 'price.ts'), 'utf8'); assert.match(local, /count/);
    expect(await fs.promises.readFile(new URL('../src/price.ts', import.meta.url), 'utf8')).toContain('4');
    expect(execSync('grep -c count src/price.ts').toString()).toBe('2');
    expect(raw.includes('count')).toBe(true);
    expect(String(order)).toContain('ring');`,
});

export const fileWith = (body) => `${HEADER}it('works', async (t) => { ${body} });\n`;
