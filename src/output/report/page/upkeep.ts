// Tests that have fallen behind, and tests that are turned off.
import type { PageData } from '../data.ts';
import { button, html } from './dom.ts';
import { type Links, amount, card, empty, growingList, meter } from './parts.ts';

const SHOWN_AT_FIRST = 6;

export function driftSection({ drifts, commits }: PageData, links: Links): HTMLElement {
  const rows = growingList(drifts, SHOWN_AT_FIRST, ({ file, commits: behind, tests: [test, ...others] }) =>
    html(
      'li',
      'row',
      html(
        'div',
        {},
        button('link', () => links.file(file), file),
        html('div', 'where', `${test}${others.length > 0 ? ` and ${amount(others.length, 'more test file')}` : ''}`),
      ),
      html('span', 'tally', `${amount(behind, 'commit')} ahead`, meter(behind, drifts[0]?.commits ?? 1)),
    ),
  );
  const none =
    commits > 0
      ? empty('No drift', 'No source has moved on without its tests.')
      : empty('No commits to compare', 'Drift is read from history.');
  const lead = 'Sources that kept changing after their tests last did.';
  return card('drift', 'Drifting pairs', lead, null, drifts.length > 0 ? rows : none);
}

export function skipsSection({ skips, tests }: PageData): HTMLElement {
  const rows = growingList(skips, SHOWN_AT_FIRST, ({ file, skipped, total }) =>
    html('li', 'row', html('div', {}, file), html('span', 'tally', `${skipped} of ${total}`, meter(skipped, total))),
  );
  const none =
    tests > 0
      ? empty('No skips', 'No test is skipped, apart from any that you have accepted.')
      : empty('No tests found', '`heal tests` writes the first ones.');
  const lead = 'Tests with a skip or todo marker, conditional or not.';
  return card('skips', 'Skipped tests', lead, null, skips.length > 0 ? rows : none);
}
