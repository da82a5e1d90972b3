import type { ForecastTarget } from '../synthesis/forecast.ts';
import type { Provenance } from '../indexer/provenance.ts';
import { counted } from '../system/wording.ts';
import type { FunctionDetail } from '../targets/detail.ts';
import type { SetAside, TargetJson } from '../targets/target.ts';
import { cautions, indented, joinBlocks } from './layout.ts';
import { caveats } from './provenance.ts';
import { alignRows } from './table.ts';
import { renderDetail } from './target-detail.ts';
import { renderTargetList, commandFor } from './target-list.ts';
import { type Palette, printable } from './terminal.ts';

/**
 * What `heal targets --json` prints.
 * @document targets
 */
export interface TargetsDocument extends Provenance {
  version: 1;
  /** Best first. All of them, unless `--top` is given. */
  targets: ForecastTarget[];
  /** How many targets there are in the scope. */
  total: number;
  set_aside: SetAside[];
  /** The source and history of each function that was named. */
  functions: FunctionDetail[];
}

export interface TargetsView {
  /** How many targets to list. */
  top: number;
  /** Whether every file in the scope was looked into, so that the counts are whole. */
  whole: boolean;
  /** Completes "No target …". Undefined for the whole repository. */
  narrowedTo: string | undefined;
}

const SET_ASIDE_SHOWN = 3;

export function renderTargets(document: TargetsDocument, view: TargetsView, palette: Palette): string {
  const { functions, total } = document;
  const shown = document.targets.slice(0, view.top);
  const listed = shown.filter(({ target }) => !functions.some((detail) => detail.target === target));
  const details = functions.map((detail) =>
    renderDetail(
      detail,
      document.targets.find(({ target }) => target === detail.target),
      palette,
    ),
  );
  const blocks = [
    ...details,
    renderTargetList(listed, palette),
    total === 0 && functions.length === 0 ? [nothing(document, view)] : [],
    total > shown.length || !view.whole
      ? [palette.dim(`and ${view.whole ? `${total - shown.length} ` : ''}more: add --all`)]
      : [],
    setAside(view.whole ? document.set_aside : [], view.top === Infinity ? Infinity : SET_ASIDE_SHOWN, palette),
    cautions(caveats(document), palette),
    shown[0] ? nextSteps(shown[0], functions.length > 0, palette) : [],
  ];
  return joinBlocks(blocks);
}

function nothing({ coverage_observation: seen, set_aside }: TargetsDocument, { narrowedTo }: TargetsView): string {
  if (!seen.enabled) return 'No target: coverage is turned off in heal.toml.';
  if (seen.sources.length === 0) return 'No target yet.';
  const gap = set_aside.length > 0 ? 'a gap that is worth a test' : 'a known gap';
  return printable(`No target: no measured function ${narrowedTo ? `${narrowedTo} ` : ''}has ${gap}.`);
}

function setAside(all: SetAside[], most: number, palette: Palette): string[] {
  if (all.length === 0) return [];
  const rows = alignRows(all.slice(0, most).map(({ target, reason }) => [target, reason].map(printable)));
  const rest = all.length > rows.length ? [`and ${all.length - rows.length} more`] : [];
  return [`Set aside: ${counted(all.length, 'gap')}`, ...indented([...rows, ...rest])].map(palette.dim);
}

function nextSteps(first: TargetJson, sourceShown: boolean, palette: Palette): string[] {
  const look = ['See its gaps:', commandFor('targets', first)];
  const rows = [
    ...(sourceShown || first.symbol === null ? [] : [look]),
    ['Write its tests:', commandFor('tests', first)],
  ];
  return alignRows(rows, [{}, { paint: palette.cyan }]);
}
