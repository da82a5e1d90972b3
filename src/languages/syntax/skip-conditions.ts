// A skip that only keeps a test to its own platform hides nothing.
import { splitOutsideBrackets, testPlatform } from '../traits/platforms.ts';
import type { SkipMarker, TestDeclaration } from './declarations.ts';

/** A marker or helper that is defined elsewhere: `@windows_only`, `skipIfWindows(t)`, `itOnMac`. */
const PLATFORM_IN_NAME = /(^|_|\b)(windows|win32|mac_?os|mac|darwin|osx|linux|posix|unix|on_os)(_|\b)/i;
/** Conditions lie within a few nodes of their skip. */
const MOST_LEVELS = 6;

export interface SkipCounts {
  skipped: number;
  /** Of those, the ones that only the platform skips, here or elsewhere. */
  platform?: number;
  /** The others that are skipped under a condition, by `skipKeyOf`. */
  conditional?: string[];
}

export function countSkips(tests: TestDeclaration[]): SkipCounts {
  const sometimes = tests.filter((test) => test.conditional);
  const conditional = sometimes.filter(({ skips }) => !skips.every(isForPlatform)).map(skipKeyOf);
  const platform = sometimes.length - conditional.length;
  return {
    skipped: tests.filter((test) => test.skipped).length,
    ...(platform > 0 && { platform }),
    ...(conditional.length > 0 && { conditional }),
  };
}

export function skipKeyOf({ suites, name }: TestDeclaration): string {
  return [...suites.map((suite) => suite.name), name].join(' > ');
}

function isForPlatform({ node }: SkipMarker): boolean {
  const [, name = '', rest = ''] = /^[@#[\s]*([\w$.]*)\s*(.*)/s.exec(node.text.slice(0, 400)) ?? [];
  if (PLATFORM_IN_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'))) return true;
  const [argument = ''] = splitOutsideBrackets(rest.replace(/^[(:]\s*(condition\s*=)?/, ''), /[,)]/g);
  const conditions = [name === 'cfg_attr' ? `cfg(${argument})` : argument];
  for (let around = node as SkipMarker['node'] | null, level = 0; around && level < MOST_LEVELS; level++) {
    conditions.push(around.childForFieldName('condition')?.text ?? '');
    // The marker may be only the name in `test.skipIf(condition)`.
    const callee = around.childForFieldName('function');
    if (callee?.endIndex === node.endIndex)
      conditions.push(around.childForFieldName('arguments')?.firstNamedChild?.text ?? '');
    around = around.parent;
  }
  return conditions.some((condition) => testPlatform(condition, process.platform) !== undefined);
}
