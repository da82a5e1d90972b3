// A React component through Testing Library's `render` or the project's wrapper of it, and a hook through `renderHook`.
import { parameterListOf } from '../../../../../languages/javascript/expressions.ts';
import type { ParsedFile } from '../../../../../languages/parse.ts';
import { fieldText } from '../../../../../languages/syntax/reading.ts';
import type { Slot } from '../../../../model/shapes.ts';
import { argumentsFor, argumentVariations, isLoose } from './call.ts';
import type { Driver } from './driver.ts';
import { type DrivenEntry, entryOf } from './entry.ts';
import type { Kit } from './kit.ts';
import { isFilled, likeliestOf } from './sampler.ts';

export const componentDriver: Driver = (wants, kit) => {
  const entry = entryOf(wants, kit.sources);
  if (!entry || entry.method || !kit.library.isThere()) return undefined;
  const { name, imported, node } = entry;
  const lend = (file: ParsedFile): string => kit.loans.lend(file, name, { file: wants.file.path, imported });
  if (/^use[A-Z]/.test(name)) {
    return {
      subject: name,
      renders: 'hook',
      scripts: (file) => [[`renderHook(() => ${lend(file)}(${argumentsFor(node, file, kit).join(', ')}))`]],
      vary: (draft) => argumentVariations(draft, name, node, wants, kit),
    };
  }
  const hasMarkup = node.descendantsOfType(['jsx_element', 'jsx_self_closing_element']).length > 0;
  if (!/^[A-Z]/.test(name) || !hasMarkup || node.text.startsWith('async')) return undefined;
  return {
    subject: name,
    renders: 'component',
    scripts(file) {
      const { spies, element } = elementOf(entry, file, kit);
      lend(file);
      return kit.library
        .renderers()
        .map(({ name: render, source, isAwaited, options }) => [
          ...spies,
          `${isAwaited ? 'await ' : ''}${kit.loans.lend(file, render, source)}(${element}${options ? `, ${options}` : ''})`,
        ]);
    },
  };
};

export function propsOf({ node }: DrivenEntry, kit: Kit): { slots: Slot[]; isLoose: boolean } {
  const [props] = parameterListOf(node).length > 0 ? kit.signatures().of(node).parameters : [];
  const shape = props && likeliestOf(props, false);
  // `React.FC<Props>` and `forwardRef<…>` state the type elsewhere.
  const isStated = node
    .closest('variable_declarator')
    ?.text.slice(0, node.startIndex - (node.closest('variable_declarator')?.startIndex ?? 0))
    .includes('<');
  return { slots: shape?.kind === 'record' ? shape.fields : [], isLoose: !isStated && isLoose(node, 0) };
}

export function attributeOf(name: string, value: string): string {
  if (value === 'true') return name;
  return /^(['"])[^'"\\]*\1$/.test(value) ? `${name}="${value.slice(1, -1)}"` : `${name}={${value}}`;
}

/** A callback gets a variable, so that its calls can be asserted. */
function elementOf(entry: DrivenEntry, file: ParsedFile, kit: Kit): { spies: string[]; element: string } {
  const sampler = kit.samplerFor(file);
  const props = propsOf(entry, kit);
  const [parameter] = parameterListOf(entry.node);
  const defaulted =
    parameter?.descendantsOfType('object_assignment_pattern').map((part) => fieldText(part, 'left')) ?? [];
  const isRead = (name: string): boolean => entry.node.text.split(/[^\w$]+/).includes(name);
  const given = props.slots
    .filter(
      (slot) =>
        (isFilled(slot, props.isLoose) && !defaulted.includes(slot.name)) ||
        (/^(children|on[A-Z]\w+)$/.test(slot.name) && isRead(slot.name)),
    )
    .map((slot) => ({ name: slot.name, value: sampler.sample(slot, props.isLoose) }));
  const spies = given.filter(({ value }) => /^\w+\.fn\(\)$/.test(value));
  const child = given.find(({ name, value }) => name === 'children' && /^['"<]/.test(value));
  const attributes = given
    .filter((prop) => prop !== child)
    .map((prop) => attributeOf(prop.name, spies.includes(prop) ? prop.name : prop.value));
  const opening = [entry.name, ...attributes].join(' ');
  return {
    spies: spies.map(({ name, value }) => `const ${name} = ${value}`),
    element: child ? `<${opening}>${child.value.replace(/^['"]|['"]$/g, '')}</${entry.name}>` : `<${opening} />`,
  };
}
