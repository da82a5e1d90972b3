// @vitest-environment happy-dom
// The page's script on what `heal report` wrote, without layout. test/e2e/report has it in a real browser.
import { afterEach, expect, it, vi } from 'vitest';
import { MARKUP, ODD_FILE, recordRuns, reportedProject } from '../support/report.ts';
import { Sandbox } from '../support/sandbox.ts';

afterEach(() => vi.unstubAllGlobals());

async function open(sandbox) {
  sandbox.heal(['report']);
  const [body] = /<p id="no-script">[^]*?<\/script>/.exec(sandbox.read('.git/heal/report.html'));
  document.body.innerHTML = body;
  const resizes = [];
  class Observer {
    constructor(onResize) {
      this.onResize = onResize;
    }
    observe() {
      resizes.push(this.onResize);
    }
  }
  vi.stubGlobal('ResizeObserver', Observer);
  for (const side of ['clientWidth', 'clientHeight']) vi.spyOn(HTMLElement.prototype, side, 'get').mockReturnValue(800);
  vi.resetModules();
  await import('../../src/output/report/page/main.ts');
  for (const onResize of resizes) onResize();
}

const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map(({ textContent }) => textContent);
const named = (selector, text) => all(selector).find(({ textContent }) => textContent.includes(text));
const press = (key) => all('.treemap')[0].dispatchEvent(new KeyboardEvent('keydown', { key }));

it('leads from the map to a target and its gaps, and keeps markup as text', async () => {
  await open(reportedProject());
  expect(texts('.figures b')).toEqual(['73.3%', '1', '3', '1', '1']);
  named('.tile', 'shop/').click();
  expect(texts('.tile .name')).toEqual(['cart.js', 'idle.js']);
  named('.tile', 'cart.js').dispatchEvent(new PointerEvent('pointermove', { bubbles: true }));
  expect(texts('.tooltip')[0]).toContain('91.6% covered · 5 commits');
  named('.tile', 'cart.js').click();
  named('.inspector button', 'total').click();
  expect(texts('.target[open] .gap-line.line')).toEqual(['3✗    return n * 6;']);
  expect(texts('.target[open] .command code')).toEqual(['heal tests src/shop/cart.js:total']);
  expect(texts('.target[open] .source')[0]).toContain(MARKUP);
  expect(all('img')).toEqual([]);

  press('End');
  expect(texts('.inspector h3')).toEqual(['src/shop/idle.js']);
  press('Escape');
  expect(texts('.trail button').slice(1)).toEqual(['src']);

  const [search] = all('input');
  search.value = 'LIB/ odd';
  search.dispatchEvent(new Event('input'));
  expect(texts('.target[open] summary .where')).toEqual([`${ODD_FILE}:1`]);
});

it('charts the hotspots and the runs, and marks a step between unlike runs', async () => {
  const sandbox = reportedProject();
  await recordRuns(sandbox, [
    ['coverage', 50, 100],
    ['drain', 70, 100],
    ['coverage', 45, 50],
  ]);
  await open(sandbox);
  expect(texts('#trend .value')).toEqual(['50%', '90%']);
  expect(all('#trend .step').map((step) => step.matches('.unlike'))).toEqual([false, true]);
  expect(texts('#drift .tally, #skips .tally')).toEqual(['5 commits ahead', '1 of 2']);
  all('#hotspots .label')[0].click();
  expect(texts('.inspector h3')).toEqual(['src/shop/cart.js']);
});

it('says what each section lacks in an empty repository', async () => {
  await open(Sandbox.repository());
  expect(texts('.empty strong').slice(0, 4)).toEqual([
    'No source files',
    'Nothing is measured yet',
    'No recorded runs',
    'No targets yet',
  ]);
});
