// A case's fixtures as a test's decorators, parameters and first statements. executor/heal_setting.py does the same.
import type { Observation } from '../../../model/cases.ts';
import { type Fixture, fixtureOf, STUB_FAILURE } from '../../../model/setting.ts';
import { isWhole } from '../../../oracle/expectations.ts';
import { partsOf, type Value } from '../../../model/values.ts';
import type { PythonCatalogue } from '../catalogue.ts';
import type { Framework } from './assertions.ts';
import { FOLDER, keywordOf, pathSource, quoted, reference, sourceOf } from './source.ts';

export interface Arrangement {
  decorators: string[];
  parameters: string[];
  statements: string[];
}

const PATCH = reference('unittest.mock', 'patch');
const ENVIRON = `${reference('os', '')}.environ`;
const mockFor = ({ name }: Fixture): string => `mock_${name.replace(/.*\./, '')}`;

/** `module` is the target's. Only pytest has a temporary folder to hand out. */
export function arrangementOf(
  setting: Fixture[],
  module: string,
  isPytest: boolean,
  catalogue: PythonCatalogue,
): Arrangement {
  const all = setting.map((fixture): Partial<Arrangement> => {
    const { kind, name, value } = fixture;
    const text = sourceOf(value, catalogue);
    if (kind === 'clock') return clock(name, value, module);
    if (kind === 'stub') return stub(fixture, module, catalogue);
    if (kind === 'file') return { statements: [`(${pathSource(name)}).write_text(${text})`] };
    if (kind === 'folder') return isPytest ? { parameters: [FOLDER] } : { statements: ownFolder() };
    return value.kind === 'undefined'
      ? { decorators: [`@${PATCH}.dict(${ENVIRON})`], statements: [`${ENVIRON}.pop(${quoted(name)}, None)`] }
      : { decorators: [`@${PATCH}.dict(${ENVIRON}, {${quoted(name)}: ${text}})`] };
  });
  const joined = (part: keyof Arrangement): string[] => all.flatMap((each) => each[part] ?? []);
  // The lowest decorator gives the first argument, and pytest's fixtures come after them all.
  const parameters = joined('parameters').sort((one, other) => +(one === FOLDER) - +(other === FOLDER));
  return { decorators: joined('decorators').reverse(), parameters, statements: joined('statements') };
}

const ownFolder = (): string[] => [
  `${FOLDER} = ${reference('pathlib', 'Path')}(${reference('tempfile', '')}.mkdtemp())`,
  `self.addCleanup(${reference('shutil', '')}.rmtree, ${FOLDER})`,
];

function clock(name: string, value: Value, module: string): Partial<Arrangement> {
  const now = new Date(value.kind === 'string' ? value.value : 0);
  const [head = '', ...rest] = name.split('.');
  if (name.endsWith('time'))
    return { decorators: [`@${PATCH}(${quoted(`${module}.${name}`)}, new=lambda: ${now.getTime() / 1000}.0)`] };
  const parts = [now.getUTCFullYear(), now.getUTCMonth() + 1, now.getUTCDate(), now.getUTCHours(), now.getUTCMinutes()];
  const answer = name.endsWith('date.today')
    ? `${reference('datetime', 'date')}(${parts.slice(0, 3).join(', ')})`
    : `${reference('datetime', 'datetime')}(${parts.join(', ')})`;
  const wrapped = reference('datetime', rest.length > 1 ? '' : head);
  return {
    decorators: [`@${PATCH}(${quoted(`${module}.${head}`)}, wraps=${wrapped})`],
    parameters: [`mock_${head}`],
    statements: [`mock_${name}.return_value = ${answer}`],
  };
}

function stub(fixture: Fixture, module: string, catalogue: PythonCatalogue): Arrangement {
  const { name, value } = fixture;
  const answers = value.kind === 'record' ? value.fields : undefined;
  return {
    decorators: [`@${PATCH}(${quoted(`${module}.${name}`)})`],
    parameters: [mockFor(fixture)],
    statements: answers?.map(
      ([path, part]) => `${mockFor(fixture)}.return_value.${path} = ${sourceOf(part, catalogue)}`,
    ) ?? [`${mockFor(fixture)}.side_effect = OSError(${quoted(STUB_FAILURE)})`],
  };
}

/** What was sent to the stub, or what the folder holds afterwards. */
export function checksOfSetting(
  { subject, value }: Observation,
  setting: Fixture[],
  { equal }: Framework,
  catalogue: PythonCatalogue,
): string[] {
  const text = (part: Value): string => sourceOf(part, catalogue);
  if (subject === 'files' && value.kind === 'record') {
    const names = [...new Set(value.fields.map(([name]) => quoted(name.replace(/\/.*/, ''))))];
    const texts = value.fields.filter(([, content]) => isWhole(content));
    return [
      equal(`sorted(path.name for path in ${FOLDER}.iterdir())`, `[${names.join(', ')}]`),
      ...texts.map(([name, content]) => equal(`(${pathSource(name)}).read_text()`, text(content))),
    ];
  }
  if (subject !== 'stub' || !isWhole(value)) return [];
  const mock = mockFor(fixtureOf(setting, 'stub') as Fixture);
  const calls = partsOf(value).map((call) => {
    const [args, named] = partsOf(call) as [Value, Value & { kind: 'record' }];
    return [...partsOf(args).map(text), ...named.fields.map(([name, part]) => keywordOf(name, text(part)))].join(', ');
  });
  if (calls.length < 2)
    return [`${mock}.${calls.length > 0 ? `assert_called_once_with(${calls[0]})` : 'assert_not_called()'}`];
  const expected = calls.map((call) => `${reference('unittest.mock', 'call')}(${call})`);
  return [equal(`${mock}.call_args_list`, `[${expected.join(', ')}]`)];
}
