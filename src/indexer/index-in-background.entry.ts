// Warms the cache for the repository in the current folder, out of the way of the user's own work.
import os from 'node:os';
import { openProject } from '../config/project.ts';
import { stateFile } from '../store/state.ts';
import { tryLock } from '../system/lock.ts';
import { takeSnapshot } from './take-snapshot.ts';

os.setPriority(os.constants.priority.PRIORITY_BELOW_NORMAL);
const project = openProject('.');
const { release } = tryLock(stateFile(project.repository, 'indexing.lock'));
if (release) void takeSnapshot(project).finally(release);
