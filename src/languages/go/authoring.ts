import { withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules } from '../authoring/rules.ts';

export const authoring: AuthoringRules = {
  unskip: (marker) => withItsLine(marker, ['expression_statement', 'return_statement']),
  stubs: { givesUp: /^(panic|return\b.*(errors\.New|Errorf))\(/s, doesNothing: /^return( (nil|0|false|""))?$/ },
  exporting: { failure: /name (\w+) not exported/ },
};
