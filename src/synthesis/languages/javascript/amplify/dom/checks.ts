// Assertions on the screen. They use `queryBy…`, so that a missing element fails the assertion and not the query.
import type { Fact } from '../../../../amplify/facts.ts';
import type { ScreenElement } from '../../../../amplify/recording.ts';
import { stringValue, type Value } from '../../../../model/values.ts';
import { quoted, sourceOf } from '../../writing/values.ts';
import type { Hand } from '../hand.ts';

export function queryFor({ role, label }: ScreenElement, variant: 'get' | 'query', quote: string): string {
  const name = quoted(label ?? '', quote);
  if (!role) return `screen.${variant}ByText(${name})`;
  return `screen.${variant}ByRole(${quoted(role, quote)}${label ? `, { name: ${name} }` : ''})`;
}

/** What is late comes first, and is waited for. */
export function checksOfScreen(all: Fact[], hand: Hand): string[] {
  const facts = all.filter(({ sighting }) => sighting.element);
  const isImplied = ({ sighting: { element: own } }: Fact): boolean =>
    !own?.aspect &&
    facts.some(
      ({ sighting: { element } }) => element?.aspect && element.role === own?.role && element.label === own?.label,
    );
  return facts
    .filter((fact) => !isImplied(fact))
    .sort((one, other) => Number(other.sighting.isLate ?? false) - Number(one.sighting.isLate ?? false))
    .map(({ sighting: { element = {}, isLate }, value }) => {
      const check = (hand.hasDomMatchers() && hand.style.dialect === 'expect' ? byMatcher : byValue)(
        element,
        value,
        hand,
      );
      return isLate ? `await waitFor(() => ${check})` : check;
    });
}

function byMatcher(element: ScreenElement, value: Value, { assertions, pen }: Hand): string {
  const isOn = value.kind === 'boolean' && value.value;
  const text = value.kind === 'string' ? value.value.trim().replace(/\s+/g, ' ') : '';
  const matchers = {
    there: 'toBeVisible()',
    text: `toHaveTextContent(${sourceOf(stringValue(text), pen)})`,
    href: `toHaveAttribute(${quoted('href', pen.quote)}, ${sourceOf(value, pen)})`,
    value: `toHaveValue(${sourceOf(value, pen)})`,
    disabled: isOn ? 'toBeDisabled()' : 'toBeEnabled()',
    checked: isOn ? 'toBeChecked()' : 'not.toBeChecked()',
  };
  const matcher = value.kind === 'null' ? 'not.toBeInTheDocument()' : matchers[element.aspect ?? 'there'];
  return assertions.matcher(queryFor(element, 'query', pen.quote), matcher);
}

function byValue(element: ScreenElement, value: Value, { assertions, pen, style }: Hand): string {
  const { aspect } = element;
  const query = queryFor(element, 'query', pen.quote);
  if (value.kind === 'null') return assertions.isSame(query, 'null');
  if (!aspect)
    return style.dialect === 'expect'
      ? assertions.matcher(query, 'not.toBeNull()')
      : assertions.isSame(`${query} !== null`, 'true');
  const input = style.isTyped ? query.replace('(', '<HTMLInputElement>(') : query;
  const reads = {
    text: `${query}?.textContent`,
    href: `${query}?.getAttribute(${quoted('href', pen.quote)})`,
    value: `${input}?.value`,
    disabled: `${input}?.disabled`,
    checked: `${query}?.matches(${quoted(':checked, [aria-checked=true]', pen.quote)})`,
  };
  return assertions.isSame(reads[aspect], sourceOf(value, pen));
}
