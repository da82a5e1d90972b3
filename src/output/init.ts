import type { MetricName } from '../config/schema.ts';
import type { CoverageObservation } from '../indexer/observation.ts';
import { counted } from '../system/wording.ts';
import { type HookReport, describeHook, describeRefresh } from './hook.ts';
import { cautions } from './layout.ts';
import { describeSources } from './provenance.ts';
import { type Palette, printable } from './terminal.ts';

export interface ConfigReport {
  path: string;
  action: 'written' | 'replaced' | 'kept';
  /** The Rust tool's configuration, when its settings were carried over. */
  imported_from: string | null;
  /** Where the replaced file is kept. */
  backup: string | null;
}

/**
 * What `heal init --json` prints.
 * @document init
 */
export interface InitDocument {
  version: 1;
  config: ConfigReport;
  /** The Rust tool's accepted findings. Those passed over are of metrics that this heal does not have. */
  acceptances: { imported: number; passed_over: number };
  coverage: Pick<CoverageObservation, 'enabled' | 'state' | 'sources'>;
  calibration: { path: string; updated: MetricName[] };
  /** Null when it could not be installed; `problems` then says why. */
  hook: HookReport | null;
  refresh: { command: string; approved: boolean } | null;
  /** The steps that failed without stopping the rest. */
  problems: { message: string; hint: string }[];
}

export function renderInit(document: InitDocument, palette: Palette): string {
  const { config, acceptances, coverage, calibration, hook, refresh, problems } = document;
  const passedOver =
    acceptances.passed_over > 0 ? ` Left out: ${acceptances.passed_over} of metrics not measured here.` : '';
  const done = [
    describeConfig(config),
    acceptances.imported > 0 && `Imported ${counted(acceptances.imported, 'accepted finding')}.${passedOver}`,
    coverage.sources.length > 0 && `Coverage comes from ${describeSources(coverage.sources)}.`,
    calibration.updated.length > 0 && `Calibrated severities to this codebase (${calibration.path}).`,
    hook && describeHook(hook),
    refresh?.approved && describeRefresh(refresh.command, true),
  ];
  const open = [
    ...problems.map(({ message, hint }) => printable(`${message} ${hint}`)),
    refresh?.approved === false && describeRefresh(refresh.command, false),
  ];
  const next =
    coverage.enabled && coverage.sources.length === 0
      ? `${palette.bold('heal coverage')} measures your tests, and ${palette.bold('heal status')} then shows the gaps.`
      : `${palette.bold('heal status')} shows what to test.`;
  return [
    ...done.filter(Boolean).map((line) => `${palette.green('✓')} ${line}`),
    ...cautions(
      open.filter((line) => line !== false),
      palette,
    ),
    '',
    `Next: ${next}`,
  ].join('\n');
}

function describeConfig({ path, action, imported_from: imported, backup }: ConfigReport): string {
  if (action === 'kept') return `Kept ${path}.`;
  const written = `Wrote ${path}${imported ? `, with the settings of ${imported}` : ''}.`;
  return backup ? `${written} The old one is at ${printable(backup)}.` : written;
}
