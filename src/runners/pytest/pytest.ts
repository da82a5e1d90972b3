import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ownCommands } from '../python/commands.ts';
import { PYTHON, runPython } from '../python/launch.ts';
import { hasPytestTests, isPytestInstalled, mentions, placeOf } from '../python/signs.ts';
import type { RunEvent } from '../run-event.ts';
import type { Runner } from '../runner.ts';

/** They name pytest even when they are empty. */
const OWN_FILES = ['pytest.ini', '.pytest.ini', 'pytest.toml'];

export const pytest: Runner = {
  ...PYTHON,
  isConfigured: (folder) =>
    mentions(placeOf(folder), /pytest/) || OWN_FILES.some((name) => fs.existsSync(path.join(folder.path, name))),
  fallbackFor: /\bdef test/,
  isFallbackIn(folder) {
    const place = placeOf(folder);
    return isPytestInstalled(place) || ownCommands(place, 'pytest').length > 0 || hasPytestTests(place);
  },
  async run(job) {
    const { suite, request, workFolder, files } = job;
    const args = [
      ...['-m', 'pytest', '-p', 'heal_pytest', '-o', `cache_dir=${path.join(workFolder, 'cache')}`],
      '--continue-on-collection-errors',
      // Nobody reads a mutant's traceback, and pytest parses each file in it.
      `--tb=${request.purpose === 'mutant' ? 'no' : 'short'}`,
      // What unittest would find.
      ...(suite.fallback ? ['-o', 'python_files=test*.py *_test.py'] : []),
      ...(files ?? []),
    ];
    const result = await runPython(job, { modules: ['heal_pytest'], args, orders: { reloads: request.reloads } });
    const events = [...result.events, ...conftestFailure(stripVTControlCharacters(result.process.stderr))];
    return { ...result, events };
  },
};

/** pytest stops before any hook hears of it. */
function conftestFailure(stderr: string): RunEvent[] {
  const [, file, message = ''] = /^ImportError while loading conftest '(.+)'\.\n([^]*)/m.exec(stderr) ?? [];
  return file ? [{ kind: 'load_error', file, error: { type: /^E\s+(\w+Error)/m.exec(message)?.[1], message } }] : [];
}
