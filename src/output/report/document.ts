import type { Provenance } from '../../indexer/provenance.ts';
import { counted } from '../../system/wording.ts';
import { cautions } from '../layout.ts';
import { caveats } from '../provenance.ts';
import { type Palette, printable } from '../terminal.ts';

/**
 * What `heal report --json` prints.
 * @document report
 */
export interface ReportDocument extends Provenance {
  version: 1;
  /** The page that was written. Absolute. */
  path: string;
  /** The same, for a browser. */
  url: string;
  bytes: number;
  /** How many source files are on its map. */
  files: number;
  /** How many targets it lists. */
  targets: number;
  /** How many recorded runs are in its trend. */
  runs: number;
}

export function renderReport(document: ReportDocument, palette: Palette): string {
  const { path, url, bytes, files, targets } = document;
  const contents = `${counted(files, 'source file')}, ${counted(targets, 'target')}, ${Math.ceil(bytes / 1000)} kB`;
  return [
    `Wrote ${printable(path)} ${palette.dim(`(${contents})`)}`,
    `Open it: ${palette.cyan(url)}`,
    ...cautions(caveats(document), palette),
  ].join('\n');
}
