import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as d from '../../support/drain.ts';
import { HEAL, isolatedEnvironment, temporaryFolder } from '../../support/sandbox.ts';

const GOOD = [d.writing([d.ABROAD])];
const HANGING = [{ ...GOOD[0], hang: true }];
const PATIENCE = { timeout: 120_000, interval: 50 };

/** Every process of the drain has the temporary folder in its environment, which is how it is found later. */
function start(repo, args, TMPDIR) {
  const options = { cwd: repo.root, env: isolatedEnvironment({ TMPDIR }) };
  const child = spawn(process.execPath, [HEAL, 'tests', '--yes', ...args], options);
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, ended: once(child, 'exit'), steps: createInterface({ input: child.stderr }) };
}

function processesWith(folder) {
  return fs.readdirSync('/proc').filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/environ`, 'utf8').includes(`TMPDIR=${folder}`);
    } catch {
      return false;
    }
  });
}

function noProcessIsLeft(folder) {
  return vi.waitFor(() => expect(processesWith(folder)).toEqual([]), PATIENCE);
}

test('a kill at any step leaves the tree whole, and --resume pays for no answer twice', async () => {
  const [repo, folder] = [d.shop(), temporaryFolder()];
  const generator = d.scripted([d.writing([d.ABROAD], d.BAD_IMPORT), ...GOOD]);
  const steps = [
    'Copying',
    'Measuring',
    'Ranking',
    'writing tests',
    'running the new',
    'repairing',
    'proving',
    'whole suite',
  ];
  for (const step of steps) {
    const run = start(repo, step === steps[0] ? generator.flags : ['--resume'], folder);
    run.steps.on('line', (line) => line.includes(step) && run.child.kill('SIGKILL'));
    expect(await run.ended, step).toEqual([null, 'SIGKILL']);
    await noProcessIsLeft(folder);
    expect(d.changesIn(repo), step).toBe('');
  }
  const paid = generator.calls().length;
  const { targets } = repo.json(['tests', '--yes', '--resume'], { env: { TMPDIR: folder } });
  expect([targets[0].outcome, generator.calls().length]).toEqual(['landed', paid]);
  expect(fs.readdirSync(folder)).toEqual([]);
  expect(repo.json(['tests', '--yes', '--resume'], { exit: 2 }).error.code).toBe('nothing_to_resume');
});

test('--resume proves nothing twice, unless the tree has changed', async () => {
  const [repo, folder] = [d.shop(), temporaryFolder()];
  const provesBeforeTheCheck = async (flags) => {
    const run = start(repo, flags, folder);
    const lines = [];
    run.steps.on('line', (line) => lines.push(line) && line.includes('whole suite') && run.child.kill('SIGINT'));
    expect(await run.ended).toEqual([null, 'SIGINT']);
    await vi.waitFor(() => expect(lines.at(-1)).toContain('`heal tests --resume`'));
    return lines.some((line) => line.includes('proving'));
  };
  expect(await provesBeforeTheCheck(d.scripted(GOOD).flags)).toBe(true);
  expect(await provesBeforeTheCheck(['--resume'])).toBe(false);
  repo.write({ [d.OLD_FILE]: d.testFile([d.INLAND, d.ISLANDS]) });
  expect(await provesBeforeTheCheck(['--resume'])).toBe(true);
});

test('a kill during the landing leaves all of a target or none', async () => {
  const [repo, folder] = [d.shop(), temporaryFolder()];
  const run = start(repo, d.scripted(GOOD).flags, folder);
  run.steps.on('line', (line) => line.includes('Landing') && run.child.kill('SIGKILL'));
  await run.ended;
  expect(['', `?? ${d.NEW_FILE}`]).toContain(d.changesIn(repo));
  repo.heal(['tests', '--yes', '--resume'], { env: { TMPDIR: folder } });
  expect(repo.read(d.NEW_FILE).replace(/^\/\/.*\n/gm, '')).toBe(d.testFile([d.ABROAD]));
});

test('a second drain is refused, and Ctrl-C leaves no process, copy or lock', async () => {
  const [repo, folder, generator] = [d.shop(), temporaryFolder(), d.scripted(HANGING)];
  const run = start(repo, generator.flags, folder);
  await vi.waitFor(() => expect(generator.calls()).toHaveLength(1), PATIENCE);
  expect(processesWith(folder)).toContain(String(generator.calls()[0].pid));
  const { error } = repo.json(['tests', '--yes', ...generator.flags], { exit: 2 });
  expect(error).toMatchObject({ code: 'drain_running', message: expect.stringContaining(`${run.child.pid}`) });
  run.child.kill('SIGINT');
  expect(await run.ended).toEqual([null, 'SIGINT']);
  await noProcessIsLeft(folder);
  expect([d.changesIn(repo), fs.readdirSync(folder), repo.exists('.git/heal/state/drain.lock')]).toEqual([
    '',
    [],
    false,
  ]);
});

test('a generator that hangs is stopped, and what it wrote is judged', async () => {
  const folder = temporaryFolder();
  const options = { flags: ['--generator-timeout', '5'], env: { TMPDIR: folder } };
  const { document, target } = d.drainWith(d.shop(), HANGING, options);
  expect([target.outcome, document.notes]).toEqual(['landed', [expect.stringContaining('stopped after 5 seconds')]]);
  await noProcessIsLeft(folder);
});

test('a test that hangs is stopped, and the one before it lands', async () => {
  const [repo, folder] = [d.shop(), temporaryFolder()];
  const waiting = '  await new Promise(() => setInterval(() => {}, 1000));\n';
  const hanging = d.ISLANDS.replace('() => {\n', `async () => {\n${waiting}`);
  const options = { exit: 1, flags: ['--heal', 'off'], env: { TMPDIR: folder } };
  const { target } = d.drainWith(repo, [d.writing([d.ABROAD, hanging])], options);
  expect(d.fates(target)).toEqual({ 'abroad goes by weight': 'keep', 'islands go by weight': 'timeout' });
  await noProcessIsLeft(folder);
});

test.for([
  ['the copy', '"$TMPDIR"'],
  ['the repository', '"$DISK"'],
])('a full disk under %s is named, and nothing is lost', ([, full], context) => {
  const repo = d.shop();
  if (repo.run('sh', ['-c', 'unshare -rm mount -t tmpfs none /mnt']).status !== 0)
    context.skip('needs a private mount');
  const filling = d.scripted([{ ...GOOD[0], shell: `cat /dev/zero > ${full}/filler || true` }]);
  const script = `
    mount -t tmpfs -o size=4m none "$DISK" && mount -t tmpfs -o size=4m none "$TMPDIR" && cp -r . "$DISK/shop" && cd "$DISK/shop"
    "$@"; echo "exit $?"; git status --porcelain --ignored; rm ${full}/filler; ls "$TMPDIR"`;
  const command = [process.execPath, HEAL, 'tests', '--yes', ...filling.flags];
  const env = { DISK: temporaryFolder(), TMPDIR: temporaryFolder() };
  const { stdout, stderr } = repo.run('unshare', ['-rm', 'sh', '-c', script, 'sh', ...command], { env });
  expect(stdout).toBe('exit 2\n');
  expect(stderr).toMatch(/no space left[^]*Free some disk space/i);
});
