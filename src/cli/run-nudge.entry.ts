import { nudge } from './nudge/nudge.ts';

void nudge('.');
