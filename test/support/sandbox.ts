// Real folders and git repositories for tests, each removed when its test ends.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { expectToFitSchema } from './schemas.ts';

export const PROJECT_ROOT = path.resolve(import.meta.dirname, '../..');
export const HEAL = path.join(PROJECT_ROOT, 'dist/heal.cjs');

/** Commits are dated from here, long ago, so that nothing can depend on the clock. */
const FIRST_DAY = Date.UTC(2023, 0, 1) / 1000;

export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-test-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** This machine's environment without its git configuration, and without what npm and vitest add. */
export function isolatedEnvironment(extra = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(GIT_(?!SSL)|npm_|VITEST|HUSKY)/.test(name));
  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.com',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.com',
    ...extra,
  };
}

export class Sandbox {
  /** The day on which the next commit is made. Each commit moves it on by an hour. */
  day = 0;

  constructor(root = temporaryFolder()) {
    this.root = root;
  }

  /** A new repository, with `files` as its first commit if there are any. */
  static repository(files = {}, initFlags = []) {
    const sandbox = new Sandbox();
    sandbox.git('init', '--quiet', '--initial-branch=main', ...initFlags);
    if (Object.keys(files).length > 0) sandbox.commit(files);
    return sandbox;
  }

  path(file) {
    return path.join(this.root, file);
  }

  /** `null` deletes a file. */
  write(files, mode) {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      if (content === null) fs.rmSync(this.path(file));
      else fs.writeFileSync(this.path(file), content, { mode });
    }
  }

  read(file) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file) {
    return fs.existsSync(this.path(file));
  }

  run(command, args, { cwd = '.', env, input, timeout } = {}) {
    const date = `${FIRST_DAY + Math.round(this.day * 86_400)} +0000`;
    const { error, status, stdout, stderr } = spawnSync(command, args, {
      cwd: path.resolve(this.root, cwd),
      env: isolatedEnvironment({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, ...env }),
      input,
      timeout,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (error) throw error;
    return { status, stdout, stderr };
  }

  git(...args) {
    const { status, stdout, stderr } = this.run('git', args);
    if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stderr}`);
    return stdout.trimEnd();
  }

  /** Commits `files`, with whatever was already staged, and gives the commit's id. */
  commit(files = {}, message = 'Change') {
    this.write(files);
    if (Object.keys(files).length > 0) this.git('--literal-pathspecs', 'add', '--', ...Object.keys(files));
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
    this.day += 1 / 24;
    return this.git('rev-parse', 'HEAD');
  }

  /** Runs the built command. */
  heal(args, options) {
    return this.run(process.execPath, [HEAL, ...args], options);
  }

  /** Runs the built command with --json, and holds its exit code to `exit` and its document to its schema. */
  json(args, { exit = 0, ...options } = {}) {
    const { status, stdout, stderr } = this.heal([...args, '--json'], options);
    expect(status, `heal ${args.join(' ')}\n${stderr}${stdout.slice(0, 4000)}`).toBe(exit);
    const document = JSON.parse(stdout);
    expectToFitSchema(exit === 2 ? ['error'] : args, document);
    return document;
  }
}
