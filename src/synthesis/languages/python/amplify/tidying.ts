// Takes out of a draft what its edits have left without a use, which a reviewer and a linter would both point at.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { Draft, Step } from '../../../amplify/draft.ts';
import type { Probe } from '../../../amplify/probe.ts';
import { Answerer } from './answers.ts';
import { arrangementOf, placeAssignedBy, type Workbench } from './patches.ts';
import { functionsBehind, mocksIn } from './stubs.ts';
import { mentions } from './unused.ts';

export function tidied({ draft, lines }: Probe, bench: Workbench): Draft {
  const mocks = mocksIn(arrangementOf(draft), functionsBehind(draft.act.expression, bench), bench);
  const unasked = mocks
    .flatMap(({ demand, variable }) => new Answerer(bench.codebase).answersTo(demand, variable))
    .filter(({ askedAt }) => !askedAt.some((node) => lines.includes(statementLineOf(node))))
    .map(({ place }) => place);
  const isOwn = ({ text }: Step): boolean => !draft.seed.madeUp && draft.seed.test.node.text.includes(text);
  const setUp = draft.setUp.filter((step) => isOwn(step) || !unasked.includes(placeAssignedBy(step) ?? ''));
  // An object that is only made and filled in.
  const idle = setUp.flatMap(({ binds, text }, at) => {
    const uses = [
      ...setUp.slice(at + 1).map((step) => step.text),
      draft.act.expression,
      ...draft.later.map((step) => step.text),
    ];
    const isFilling = (use: string): boolean => new RegExp(`^${binds}\\.\\w+ = `).test(use);
    const isPlain = /^\w+ = (\w+\.)*\w*(Error|Exception)\(/.test(text);
    return binds && isPlain && uses.every((use) => isFilling(use) || !mentions(use, binds)) ? binds : [];
  });
  return { ...draft, setUp: setUp.filter(({ text }) => !idle.includes(/^\w+/.exec(text)?.[0] ?? '')) };
}

function statementLineOf(node: SyntaxNode): number {
  return node.parent && node.parent.type !== 'block' ? statementLineOf(node.parent) : node.line;
}
