// Tells from a commit's message whether it mended a fault in the code.
import { NEUTRAL_LOG_FLAGS, git, splitFields } from '../../system/git.ts';
import { isCleanUp } from './clean-ups.ts';

export interface CommitMessage {
  subject: string;
  fix: boolean;
}

export async function readMessages(root: string, commits: string[]): Promise<Map<string, CommitMessage>> {
  if (commits.length === 0) return new Map();
  const args = [
    'log',
    ...NEUTRAL_LOG_FLAGS,
    '--no-walk=unsorted',
    '--stdin',
    '--no-patch',
    '-z',
    '--format=%H%n%s%n%b',
  ];
  const records = splitFields(await git(root, args, { input: `${commits.join('\n')}\n` }));
  return new Map(
    records.map((record) => {
      const [sha = '', subject = '', ...body] = record.split('\n');
      return [sha, { subject, fix: isFix(subject, body.join('\n')) }];
    }),
  );
}

/** `feat(cart):`, `DOC:` or `[refactor]`: a commit that declares another kind is believed. */
const OTHER_KIND =
  /^\W*(feat(ure)?|enh|docs?|tests?|tst|chore|maint|style|sty|refactor|perf|build|ci|deps|release|wip|fixup|squash)(\(.*?\))?(!?:|!|\])/i;

/** What gets "fixed" without being a fault in behaviour. */
const COSMETIC =
  /\b(typos?|spelling|grammar|whitespace|docstrings?|readme|changelog)\b|\bfix\w*[ :(]+(the |some |an? |broken |failing |flaky |code )*(docs?|documentation|comments?|tests?|ci|formatting|style|merge conflicts?)(\)|\s*(\(#\d+\))?\.?$)/i;

const FIX_WORD =
  /\b((bug|hot)?fix(e[sd]|ing)?|bugs?|regression|crash(es|ing)?|deadlock|segfault|race condition|memory leak|revert|CVE-\d+)\b|^\W*(correct(s|ed)?|repair(s|ed)?)\b|🐛|🚑|:ambulance:|修复|修正/iu;

/** "Prevent a panic on empty input", "Don't fail when the file is gone". */
const AVERTED =
  /^(\S+: )?(prevent|avoid|do not|don't|no longer)\b.*\b(error|panic|fail|hang|leak|race|overflow|exception)/i;

/** Projects that name the area in the subject say it in the body: "Fixes #12", or the kernel's "Fixes: a1b2c3d". */
const FIX_TRAILER = /^\W*fix(e[sd])?:? +(\S*#\d+|https?:\S+\/issues\/\d+|[0-9a-f]{7,}\b|[a-z]+-\d+)/im;

/** Hosts close an issue on "Fixes #12", so features carry that trailer too. */
const ADDITION = /^(\S+: )?(add(s|ed)?|implement|introduce|support|allow|deprecate|document|improve|update|bump)\b/i;

/** "List the fixes", "Rank by past fixes", "Use a fixed seed": the word names a thing, and tells of no mending. */
const MENTION =
  /\b(the|of|by|for|from|with|about|as|its|their|all|past|recent|later|earlier|count|list|show|track)\s+(bug ?)?fixes\b|\b(a|the|use|with)\s+fixed\b|\bfixed-(width|size|length|point)\b/gi;

export function isFix(subject: string, body = ''): boolean {
  if (OTHER_KIND.test(subject) || COSMETIC.test(subject)) return false;
  return saysFix(subject, body) && !isCleanUp(subject);
}

function saysFix(subject: string, body: string): boolean {
  return (
    FIX_WORD.test(subject.replace(MENTION, '')) ||
    AVERTED.test(subject) ||
    (FIX_TRAILER.test(body) && !ADDITION.test(subject))
  );
}
