import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { commitsIn, edit, editOften, moduleText, snapshotIn } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

function started(initFlags = []) {
  const sandbox = Sandbox.repository({}, initFlags);
  edit(sandbox, 'cart.js', 'tax.js');
  edit(sandbox, 'cart.js');
  return sandbox;
}

function move(sandbox, from, to) {
  sandbox.git('mv', from, to);
  sandbox.commit();
}

function cloneOf(origin, ...flags) {
  const clone = new Sandbox();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  clone.git('clone', '--quiet', ...flags, `file://${origin.root}`, '.');
  return clone;
}

describe('the window', () => {
  it('ends at the date of HEAD and is since_days long', async () => {
    const sandbox = Sandbox.repository();
    for (const day of [0, 9.9, 10, 100]) {
      sandbox.day = day;
      edit(sandbox, 'cart.js');
    }
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 2 });
    sandbox.write({ 'heal.toml': 'git.since_days = 365' });
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 4 });
  });

  it('reaches past a commit with a wrong date, even one that renames', async () => {
    const sandbox = started();
    sandbox.day = -5000;
    move(sandbox, 'cart.js', 'basket.js');
    edit(sandbox, 'tax.js');
    sandbox.day = 1;
    edit(sandbox, 'basket.js');
    expect(await commitsIn(sandbox)).toEqual({ 'basket.js': 3, 'tax.js': 1 });
  });

  it('leaves out a change of mode and the commits that blame ignores', async () => {
    const sandbox = started();
    fs.chmodSync(sandbox.path('tax.js'), 0o755);
    sandbox.git('add', 'tax.js');
    sandbox.commit();
    const reformat = edit(sandbox, 'cart.js', 'tax.js');
    sandbox.write({ '.git-blame-ignore-revs': `# style\r\n${reformat.toUpperCase()} # prettier\r\n` });
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 2, 'tax.js': 1 });
  });
});

describe('renames', () => {
  it('count only when they also edit, and leave the old name free', async () => {
    const sandbox = started();
    move(sandbox, 'cart.js', 'basket.js');
    sandbox.git('mv', 'tax.js', 'vat.js');
    edit(sandbox, 'vat.js');
    edit(sandbox, 'cart.js');
    expect(await commitsIn(sandbox)).toEqual({ 'basket.js': 2, 'vat.js': 2, 'cart.js': 1 });
  });

  it('take in a branch that went on editing the old name', async () => {
    const sandbox = started();
    sandbox.git('branch', 'side');
    move(sandbox, 'cart.js', 'basket.js');
    sandbox.git('switch', '--quiet', 'side');
    editOften(sandbox, 2, 'cart.js');
    sandbox.git('switch', '--quiet', 'main');
    sandbox.git('merge', '--quiet', '--no-edit', 'side');
    expect(await commitsIn(sandbox)).toEqual({ 'basket.js': 4, 'tax.js': 1 });
  });

  it('do not inherit from a deleted file that had the new name', async () => {
    const sandbox = started();
    sandbox.commit({ 'cart.js': null });
    move(sandbox, 'tax.js', 'cart.js');
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 1 });
  });
});

describe('odd repositories', () => {
  it('reads names with quotes, line breaks and colons, committed or edited', async () => {
    const names = ['a "b".js', 'two\nlines.js', ':colon.js', ' space.js', 'back\\slash.js', 'ñ/日本.js', '[x]*.js'];
    const sandbox = Sandbox.repository();
    edit(sandbox, ...names);
    sandbox.write(Object.fromEntries(names.map((name) => [name, 'f();\n'])));
    expect(await commitsIn(sandbox)).toEqual(Object.fromEntries(names.map((name) => [name, 1])));
    expect((await snapshotIn(sandbox)).files.map(({ lineCount }) => lineCount)).toEqual(names.map(() => 1));
  });

  it('gives the same under hostile git settings, cold and warm', async () => {
    const sandbox = started();
    const settings = [
      'log.showSignature=true',
      'log.decorate=full',
      'log.follow=true',
      'log.diffMerges=first-parent',
      'color.ui=always',
      'diff.renames=copies',
      'core.abbrev=5',
      'i18n.logOutputEncoding=UTF-16',
      'diff.orderFile=.git/order',
      'log.showRoot=false',
    ];
    sandbox.write({ '.git/order': 'tax.js\n' });
    for (const setting of settings) sandbox.git('config', ...setting.split('='));
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 2, 'tax.js': 1 });
    move(sandbox, 'cart.js', 'basket.js');
    edit(sandbox, 'basket.js');
    expect(await commitsIn(sandbox)).toEqual({ 'basket.js': 3, 'tax.js': 1 });
  });

  it('reads SHA-256', async () => {
    expect(await commitsIn(started(['--object-format=sha256']))).toEqual({ 'cart.js': 2, 'tax.js': 1 });
  });

  it('counts nothing for the cut-off commit of a shallow clone, until it is deepened', async () => {
    const clone = cloneOf(started(), '--depth=1');
    expect(await commitsIn(clone)).toEqual({ 'cart.js': 0, 'tax.js': 0 });
    expect(clone.heal(['status']).stdout).toContain('git fetch --unshallow');
    clone.git('fetch', '--quiet', '--unshallow');
    expect(await commitsIn(clone)).toEqual({ 'cart.js': 2, 'tax.js': 1 });
  });

  it('fetches nothing into a partial clone', async () => {
    const origin = started();
    move(origin, 'cart.js', 'basket.js');
    origin.git('mv', 'tax.js', 'vat.js');
    edit(origin, 'vat.js');
    const clone = cloneOf(origin, '--filter=blob:none');
    const packs = () => fs.readdirSync(clone.path('.git/objects/pack'));
    const before = packs();
    expect(await commitsIn(clone)).toEqual({ 'basket.js': 2, 'vat.js': 1 });
    expect(packs()).toEqual(before);
  });

  it('says that a treeless clone has no history to count', () => {
    const { limits, history } = cloneOf(started(), '--filter=tree:0').json(['status']);
    expect(limits).toEqual([{ file: '.', reason: expect.stringContaining('partial clone') }]);
    expect(history.commits).toBe(0);
  });

  it('sees only what a sparse checkout holds', async () => {
    const sandbox = started();
    edit(sandbox, 'web/page.js', 'api/route.js');
    await commitsIn(sandbox);
    sandbox.git('sparse-checkout', 'set', 'web');
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 2, 'tax.js': 1, 'web/page.js': 1 });
  });

  it('leaves a submodule to itself', async () => {
    const outer = Sandbox.repository({ 'main.js': moduleText('main') });
    outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', started().root, 'inner');
    outer.commit();
    expect(await commitsIn(outer)).toEqual({ 'main.js': 1 });
    expect(await commitsIn(new Sandbox(outer.path('inner')))).toEqual({ 'cart.js': 2, 'tax.js': 1 });
  });

  it('answers for a linked worktree from its own HEAD', async () => {
    const sandbox = started();
    const linked = new Sandbox();
    sandbox.git('worktree', 'add', '--quiet', '--detach', linked.root, 'HEAD~');
    expect([await commitsIn(sandbox), await commitsIn(linked)].map((counts) => counts['cart.js'])).toEqual([2, 1]);
  });

  it('recovers when the commits that it cached are rewritten and pruned', async () => {
    const sandbox = started();
    await commitsIn(sandbox);
    sandbox.git('reset', '--quiet', '--hard', 'HEAD~');
    edit(sandbox, 'tax.js');
    sandbox.git('update-ref', '-d', 'ORIG_HEAD');
    sandbox.git('reflog', 'expire', '--expire=now', '--all');
    sandbox.git('gc', '--quiet', '--prune=now');
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 1, 'tax.js': 2 });
  });

  it('lists staged files before the first commit', async () => {
    const sandbox = Sandbox.repository();
    sandbox.write({ 'cart.js': 'f();\n', 'untracked.js': 'g();\n' });
    sandbox.git('add', 'cart.js');
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 0 });
    sandbox.commit();
    expect(await commitsIn(sandbox)).toEqual({ 'cart.js': 1 });
  });
});

describe('pairs', () => {
  it('follow renames, and come only from commits of up to 50 files', () => {
    const sandbox = started();
    const others = (count) => Array.from({ length: count }, (_, n) => `other${n}.txt`);
    edit(sandbox, 'cart.js', 'tax.js', ...others(48));
    edit(sandbox, 'cart.js', 'tax.js', ...others(49));
    move(sandbox, 'tax.js', 'a-tax.js');
    const { pairs } = sandbox.json(['metrics']);
    expect(pairs.filter(({ a, b }) => a.endsWith('.js') && b.endsWith('.js'))).toEqual([
      { a: 'a-tax.js', b: 'cart.js', count: 2 },
    ]);
  });
});
