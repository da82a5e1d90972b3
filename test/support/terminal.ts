import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { shellWord } from '../../src/system/wording.ts';
import { HEAL, isolatedEnvironment } from './sandbox.ts';

/** Runs heal on a real terminal, and types each reply when it is asked for. */
export async function onTerminal(repo, args, replies) {
  const command = [process.execPath, HEAL, ...args].map(shellWord).join(' ');
  const options = { cwd: repo.root, env: isolatedEnvironment({ TERM: 'xterm' }) };
  const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], options);
  let [screen, answered] = ['', 0];
  child.stdout.on('data', (text) => {
    screen += text;
    if (screen.split('[Y/n]').length - 1 > answered) child.stdin.write(`${replies[answered++] ?? 'n'}\n`);
  });
  const [status] = await once(child, 'close');
  return { status, screen: stripVTControlCharacters(screen) };
}
