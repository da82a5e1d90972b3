// Edits to a draft that renders: the props of the target's element, a click or some typing, and a call of what a hook gives.
import { FUNCTIONS } from '../../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import type { Act, Draft, Edit } from '../../../../amplify/draft.ts';
import { type Piece, piecesOf } from '../../../../amplify/pieces.ts';
import type { Probe } from '../../../../amplify/probe.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { requiredCount, type Slot } from '../../../../model/shapes.ts';
import { quoted } from '../../writing/values.ts';
import { entryOf } from '../drivers/entry.ts';
import type { Kit } from '../drivers/kit.ts';
import { attributeOf, propsOf } from '../drivers/component.ts';
import { asksAbout, variationsOf } from '../drivers/variations.ts';
import { completionOf } from '../stubs.ts';
import { queryFor } from './checks.ts';

const MAX_CONTROLS = 6;
const CLICKED = /^(button|checkbox|radio|switch|tab|menuitem)$/;

export function renderEdits(probe: Probe, wants: Wants, kit: Kit): Edit[] {
  const pieces = piecesOf(probe.draft, { completionOf });
  return [
    ...pieces.flatMap((piece) => propEdits(piece, probe.draft, wants, kit)),
    ...events(probe, wants, kit),
    ...hookCalls(probe.draft, wants, kit),
  ];
}

function propEdits(piece: Piece, draft: Draft, wants: Wants, kit: Kit): Edit[] {
  const entry = entryOf(wants, kit.sources);
  const element = piece.root
    .descendantsOfType(['jsx_opening_element', 'jsx_self_closing_element'])
    .find((node) => fieldText(node, 'name') === entry?.name);
  if (!entry || !element) return [];
  const sampler = kit.samplerFor(draft.seed.file);
  const attributes = partsOf(element).filter(({ type }) => type === 'jsx_attribute');
  const end = partsOf(element).at(-1)?.endIndex ?? 0;
  const { slots } = propsOf(entry, kit);
  return slots.flatMap((slot): Edit[] => {
    const { name, optional } = slot;
    const attribute = attributes.find((node) => node.firstNamedChild?.text === name);
    const weight = asksAbout(wants, name) ? 6 : 1;
    if (!attribute) {
      const isRead = name !== 'children' && entry.node.text.split(/[^\w$]+/).includes(name);
      return (isRead ? sampler.choicesFor(slot) : []).map((text) => ({
        draft: piece.spliced(end, end, ` ${attributeOf(name, text)}`),
        says: /^(['"\d]|true$|false$)/.test(text) ? `when ${name} is ${text}` : `with ${name}`,
        weight,
      }));
    }
    const written = partsOf(attribute)[1];
    const value = written?.type === 'jsx_expression' ? written.firstNamedChild : written;
    const start = attribute.previousSibling?.endIndex ?? attribute.startIndex;
    return [
      ...(optional && weight > 1
        ? [{ draft: piece.spliced(start, attribute.endIndex, ''), says: `without ${name}`, weight }]
        : []),
      ...(value ? variationsOf(piece, value, slot, { wants, sampler, isLoose: false }) : []),
    ];
  });
}

/** The old act becomes set-up. What the seed looked at afterwards was about that one. */
function followedBy(draft: Draft, act: Act, { semicolon }: { semicolon: string }): Draft {
  const { expression, isAwaited, binding } = draft.act;
  const kept = expression.startsWith('renderHook')
    ? 'const { result } = '
    : binding
      ? `${binding.isNew ? 'const ' : ''}${binding.name} = `
      : '';
  const step = {
    text: `${kept}${isAwaited ? 'await ' : ''}${expression}${semicolon}`,
    depth: draft.depth,
    act: draft.act,
  };
  return { ...draft, setUp: [...draft.setUp, step], act, later: draft.later.filter(({ isRead }) => !isRead) };
}

function events({ draft, recording }: Probe, wants: Wants, kit: Kit): Edit[] {
  const style = kit.styleOf(draft.seed.file);
  const hasUser = kit.library.hasUserEvent();
  const controls = recording.sightings.flatMap(({ element, value, isLate }) =>
    element?.label &&
    !element.aspect &&
    value.kind === 'boolean' &&
    (CLICKED.test(element.role ?? '') || element.role === 'textbox')
      ? { element, isLate }
      : [],
  );
  return controls.slice(0, MAX_CONTROLS).map(({ element, isLate }) => {
    const { label = '', role } = element;
    const query = queryFor(element, 'get', style.quote);
    const found = isLate ? `await ${query.replace('.get', '.find')}` : query;
    const text = kit.samplerFor(draft.seed.file).textFor(label.toLowerCase());
    const typing = hasUser
      ? `userEvent.type(${found}, ${text})`
      : `fireEvent.change(${found}, { target: { value: ${text} } })`;
    const expression = role === 'textbox' ? typing : `${hasUser ? 'userEvent' : 'fireEvent'}.click(${found})`;
    return {
      draft: followedBy(draft, { expression, isAwaited: hasUser }, style),
      says: `after ${role === 'textbox' ? 'typing in' : 'clicking'} ${quoted(label, style.quote)}`,
      weight: wants.file.text.includes(label) ? 5 : 3,
    };
  });
}

function hookCalls(draft: Draft, wants: Wants, kit: Kit): Edit[] {
  const rendering = [...draft.setUp.map(({ text }) => text), draft.act.expression].find((text) =>
    text.includes('renderHook('),
  );
  const hook = entryOf(wants, kit.sources);
  if (!rendering || !hook || !rendering.includes(hook.name)) return [];
  const sampler = kit.samplerFor(draft.seed.file);
  return actionsOf(hook.node).map(({ name, access, node }) => {
    const { parameters } = kit.signatures().of(node);
    const args = parameters.slice(0, requiredCount(parameters)).map((slot: Slot) => sampler.sample(slot, true));
    const call = `result.current${access}(${args.join(', ')})`;
    const isAwaited = node.text.startsWith('async');
    const expression = `act(${isAwaited ? 'async ' : ''}() => {\n${kit.styleOf(draft.seed.file).indent}${isAwaited ? 'await ' : ''}${call}${kit.styleOf(draft.seed.file).semicolon}\n})`;
    return {
      draft: followedBy(draft, { expression, isAwaited }, kit.styleOf(draft.seed.file)),
      says: `after ${name}()`,
      weight: 5,
    };
  });
}

/** The functions that a hook returns in a record or a tuple. */
function actionsOf(hook: SyntaxNode): { name: string; access: string; node: SyntaxNode }[] {
  const returned = partsOf(hook.childForFieldName('body')).findLast(({ type }) => type === 'return_statement');
  const [holder] = returned?.descendantsOfType(['object', 'array']) ?? [];
  const declared = hook.descendantsOfType(['variable_declarator', 'function_declaration']);
  return partsOf(holder).flatMap((part, at) => {
    const name = fieldText(part, 'key') ?? fieldText(part, 'name') ?? part.text;
    const value = part.childForFieldName('value') ?? part;
    const written = declared.find((one) => fieldText(one, 'name') === value.text) ?? value;
    const isDerived = /\buseMemo\(/.test(written.text);
    const [node] = isDerived ? [] : FUNCTIONS.includes(written.type) ? [written] : written.descendantsOfType(FUNCTIONS);
    return node ? { name, access: holder?.type === 'array' ? `[${at}]` : `.${name}`, node } : [];
  });
}
