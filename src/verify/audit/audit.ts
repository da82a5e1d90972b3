import type { Project } from '../../config/project.ts';
import type { PathRules } from '../../indexer/roles.ts';
import type { FileTree } from '../../languages/assertions/codebase.ts';
import { OPENS_TEST } from '../../languages/lexical.ts';
import { kindOfFolder } from '../../languages/paths/folders.ts';
import { fileNameOf, folderOf } from '../../languages/paths/segments.ts';
import { mayHoldInlineTests } from '../../languages/project-files.ts';
import { isTestSupport, roleByPath } from '../../languages/roles.ts';
import { languageNameOf, languageOf } from '../../languages/table.ts';
import { compareText, isWithin } from '../../system/paths.ts';
import { createExaminer, type ExaminedTest } from '../gate/gate.ts';
import { openTree } from '../gate/open.ts';
import { type StrongTest, type Suspect, withCards } from './cards.ts';
import type { AuditDocument } from './document.ts';
import { reasonToRetain, reasonToSuppress } from './retention.ts';

interface Tally extends Omit<AuditDocument, 'version' | 'candidates'> {
  suspects: Suspect[];
  strong: StrongTest[];
}

/** `scopes` are repository paths of files or folders. None means everything. */
export async function audit(
  project: Project,
  scopes: string[],
  onProgress: (text: string) => void,
): Promise<AuditDocument> {
  const tree = await openTree(project);
  const examine = createExaminer(tree);
  const found: Tally = {
    tests_seen: 0,
    tests_unchecked: 0,
    retained: [],
    suppressed: [],
    limits: [],
    suspects: [],
    strong: [],
  };
  const inScope = tree.paths.filter((file) => scopes.length === 0 || scopes.some((scope) => isWithin(scope, file)));
  for (const file of [...new Set([...inScope, ...scopes])].sort(compareText)) {
    const isNamed = scopes.includes(file);
    const text = languageNameOf(file) !== null && isNamed ? tree.read(file) : textWithTests(tree, file);
    if (text === undefined) continue;
    onProgress(`Reading ${file}`);
    const { tests, reason } = await examine(file, text);
    // A test folder also holds scripts and pages that are no tests.
    if (
      reason !== undefined &&
      (isNamed || tests.length > 0 || mayHideTests(file, text) || roleByPath(fileNameOf(file)) === 'test')
    )
      found.limits.push({ file, reason });
    for (const test of tests) record(found, file, test);
  }
  onProgress('Looking up callers and history');
  const { suspects, strong, tests_seen, tests_unchecked, ...rest } = found;
  const candidates = await withCards(project.repository.root, tree, suspects, strong);
  onProgress('');
  return { version: 1, tests_seen, tests_unchecked, candidates, ...rest };
}

function mayHideTests(file: string, text: string): boolean {
  return languageOf(file) !== undefined && OPENS_TEST.test(text);
}

/** Undefined for a file that holds no tests of the project's own. */
function textWithTests(tree: FileTree & PathRules, file: string): string | undefined {
  if (languageNameOf(file) === null || tree.isExcluded(file) || kindOfFolder(folderOf(file)).doc) return undefined;
  const role = tree.roleOf(file);
  if (role === 'test') return isTestSupport(file) ? undefined : tree.read(file);
  const text = role === 'source' ? tree.read(file) : undefined;
  return mayHoldInlineTests(file, text) ? text : undefined;
}

function record(found: Tally, file: string, examined: ExaminedTest): void {
  const { verdict, name: test, line, end_line, stars, rule, reason } = examined.verdict;
  const { subjects, runsCode } = examined.observation;
  found.tests_seen++;
  if (verdict === 'unchecked') found.tests_unchecked++;
  if (stars > 1) found.strong.push({ file, line, test, subjects });
  if (!rule) return;
  const entry = { file, line, test, rule };
  const [suppressed, retained] = [reasonToSuppress(examined), reasonToRetain(examined)];
  if (suppressed !== undefined) found.suppressed.push({ ...entry, reason: suppressed });
  else if (retained !== undefined) found.retained.push({ ...entry, reason: retained });
  else found.suspects.push({ ...entry, reason, subjects, runsCode, lines: end_line - line + 1 });
}
