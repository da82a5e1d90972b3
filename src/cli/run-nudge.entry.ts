import { printNudge } from './nudge.ts';

void printNudge('.');
