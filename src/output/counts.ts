// The nudge sends its reader to `heal status`, so both give these counts in the same words.
import type { NudgeCounts } from '../findings/ledger.ts';

export function alarmWords({ critical, high }: NudgeCounts): string {
  return [critical > 0 && `${critical} critical`, high > 0 && `${high} high`].filter(Boolean).join(', ');
}

export function hotspotWords({ uncoveredHotspots }: NudgeCounts): string {
  return uncoveredHotspots > 0 ? `${uncoveredHotspots} uncovered hotspot` : '';
}
