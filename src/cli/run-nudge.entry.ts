import { nudge } from './nudge.ts';

void nudge('.');
