import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { foldersUpFrom } from '../programs.ts';
import { type PythonPackage, commandsAround, ownCommands, valuesOf } from '../python/commands.ts';
import { PYTHON, runPython } from '../python/launch.ts';
import { hasPytestTests, mentions, placeOf, remembered } from '../python/signs.ts';
import type { Invocation, Runner, Suite } from '../runner.ts';
import { DEFAULT_PATTERN, inSuite, placeAmong } from '../unittest/discovery.ts';
import { UNITTEST_MODULES } from '../unittest/unittest.ts';
import { djangoCommandOf } from './command.ts';

const PYTEST_DJANGO = /pytest[-_]django|^\[(tool[.:])?pytest[^]*?^DJANGO_SETTINGS_MODULE/m;

export const django: Runner = {
  ...PYTHON,
  fromScript(folder): Invocation | undefined {
    const place = placeOf(folder);
    if (ownCommands(place, 'django').length === 0 || isLeftToPytest(place)) return undefined;
    const { flags, labels } = djangoCommandOf(place);
    return { nodeFlags: [], args: [...flags, ...labels] };
  },
  isConfigured: (folder) =>
    /django/i.test(readTextOrEmpty(folder.path, 'manage.py')) && !isLeftToPytest(placeOf(folder)),
  placeFor(suite, file) {
    const patterns = [valuesOf(suite.invocation.args, '--pattern')[0] ?? DEFAULT_PATTERN];
    return placeAmong(
      suite,
      startsOf(suite).map((start) => ({ start, top: suite.folder, patterns })),
      file,
    );
  },
  run(job) {
    const { script = 'django', flags, labels, env } = djangoCommandOf(placeOf(job));
    const args = ['-m', 'heal_django', script, 'test', '--noinput', ...flags, ...(job.files ? [] : labels)];
    return runPython(job, { modules: [...UNITTEST_MODULES, 'heal_django'], args, env });
  },
};

/** With pytest-django, or with tests that only pytest finds where no command says `manage.py test`. */
function isLeftToPytest(place: PythonPackage): boolean {
  return remembered(place, 'left to pytest', () => {
    const { root, folder } = place;
    const around = foldersUpFrom(path.join(root, folder), root).map((each) => ({
      ...place,
      folder: path.relative(root, each),
    }));
    if (around.some((each) => mentions(each, PYTEST_DJANGO))) return true;
    const runners = commandsAround(place).map(({ runner }) => runner);
    const isNamed = runners.includes('pytest') || around.some((each) => mentions(each, /pytest/));
    return !runners.includes('django') && isNamed && (hasPytestTests(place) || mentions(place, /django\.setup\(/));
  });
}

/** The folders that the command's labels name. */
function startsOf(suite: Suite): string[] {
  const labels = suite.invocation.args.filter((word) => !word.startsWith('-'));
  const folders = labels.map((label) => inSuite(suite, label.includes('/') ? label : label.replaceAll('.', '/')));
  const starts = folders.filter((folder) => suite.repoFiles.some((file) => file.startsWith(`${folder}/`)));
  return starts.length > 0 ? starts : [suite.folder];
}
