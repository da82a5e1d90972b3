// Makes `npm start` and `npm test` work in a fresh clone: installs what is missing, then builds.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Installing also builds, through the `prepare` script. npm's own output must stay out of heal's stdout.
const task = existsSync('node_modules/rolldown') ? ['run', '--silent', 'build'] : ['ci', '--include=dev'];
execFileSync(process.execPath, [process.env.npm_execpath, ...task], { stdio: ['ignore', 'ignore', 'inherit'] });
