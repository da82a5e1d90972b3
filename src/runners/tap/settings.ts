import path from 'node:path';
import { manifestIn } from '../javascript/manifest.ts';
import { settingsText, tableIn, valuesOfFlag } from '../javascript/settings.ts';
import type { CoverageSettings } from '../run-event.ts';

const CONFIG_FILES = ['.taprc', '.taprc.yaml', '.taprc.yml'];

/** The values of one of tap's options: from the script, or else its file or package.json. */
export type TapSettings = (name: string) => string[];

export function tapSettings(folder: string, args: readonly string[]): TapSettings {
  const files = [...valuesOfFlag(args, /^--rcfile$/), ...CONFIG_FILES];
  const table = { ...tableIn(settingsText(folder, files, 'tap')), ...(manifestIn(folder).tap as object) };
  return (name) => {
    const given = valuesOfFlag(args, name === 'coverage-map' ? /^(-M|--coverage-map)$/ : new RegExp(`^--${name}$`));
    return given.length > 0 ? given : [table[name] ?? []].flat().map(String);
  };
}

/** Up to tap 16 the scope is nyc's, and later its own. */
export function coverageScope(settings: TapSettings): CoverageSettings {
  const forNyc = settings('nyc-arg');
  const scripts = [...settings('before'), ...settings('after')].map((file) => path.posix.normalize(file));
  return {
    include: valuesOfFlag(forNyc, /^(-n|--include)$/),
    exclude: [
      ...valuesOfFlag(forNyc, /^(-x|--exclude)$/),
      ...settings('coverage-exclude'),
      ...scripts,
      'tap-snapshots',
    ],
  };
}
