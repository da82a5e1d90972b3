// What the page says when its address names something that it does not hold.
import { shellWord } from '../../../system/wording.ts';
import type { PageData } from '../data.ts';
import { type Child, button, html } from './dom.ts';
import { type Links, amount, number } from './parts.ts';

export function notice(name: string, ...rest: Child[]): HTMLElement {
  return html('p', { class: 'notice', role: 'alert' }, 'This link names ', html('code', {}, name), ...rest);
}

export function missingTarget(name: string, data: PageData, links: Links): HTMLElement {
  const { targets, setAside, moreTargets } = data;
  const isIn = (file: string): boolean => `${name}:`.startsWith(`${file}:`);
  const aside = setAside.find((each) => each.name === name || (each.symbol === null && isIn(each.file)));
  if (aside) return notice(name, `, which is set aside. ${aside.reason}.`);
  const near = targets.filter(({ file }) => isIn(file));
  const command = html('code', {}, `heal targets ${shellWord(name)}`);
  return notice(
    name,
    ', which is not a target on this page. It may have been tested, renamed or removed. ',
    ...(moreTargets ? [`If it ranks below the first ${number(targets.length)}, `, command, ' shows it. '] : []),
    near.length > 0 &&
      button('link', () => links.search(`./${near[0]?.file}:`), `See ${amount(near.length, 'target')} in its file`),
  );
}
