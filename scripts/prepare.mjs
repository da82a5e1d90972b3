// Runs after `npm install` and before `npm pack`: builds, and in a clone of this repository turns on its hooks.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

execFileSync(process.execPath, [process.env.npm_execpath, 'run', '--silent', 'build'], {
  // `npm pack` prints the tarball's name on stdout, and nothing else may stand there.
  stdio: ['ignore', 'ignore', 'inherit'],
});

if (existsSync('.git')) {
  const { default: husky } = await import('husky');
  console.error(husky());
}
