import { withItsLine } from '../authoring/markers.ts';
import type { AuthoringRules } from '../authoring/rules.ts';

export const authoring: AuthoringRules = {
  unskip: (marker) => withItsLine(marker, ['attribute_item']),
  stubs: { givesUp: /^(panic!\(|(todo|unimplemented)!)/, doesNothing: /^return( (None|0|false|""|\[\]|\{\}))?;?$/ },
  exporting: { failure: /`(\w+)` is private/, words: /\bpub(\(\w+\))? /g },
};
