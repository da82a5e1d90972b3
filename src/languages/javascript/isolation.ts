import type { IsolationRules } from '../language.ts';

const SHARING = /isolat(e|ion)|global-?setup|single(Fork|Thread)/i;

export const isolation: IsolationRules = {
  runners: ['vitest', 'jest', 'node:test'],
  settings: /(^|\/)(package\.json|(vite|vitest|jest|node)[\w.-]*\.(config|workspace)[\w.-]*)$/,
  sharesState: (text) => SHARING.test(text.replaceAll('isolatedModules', '')),
  pathsIn: (text) =>
    (text.match(/(?<=['"`])\.\.?\/[^'"`\n]+/g) ?? []).map((each) => each.replace(/\.[cm]?[jt]sx?$/, '')),
};
