// Warms the cache for the repository in the current folder, out of the way of the user's own work.
import os from 'node:os';
import { openProject } from '../config/project.ts';
import { takeSnapshot } from './take-snapshot.ts';

os.setPriority(os.constants.priority.PRIORITY_BELOW_NORMAL);
void takeSnapshot(openProject('.'));
