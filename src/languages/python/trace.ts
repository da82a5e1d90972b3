import { insertion } from '../mutations/changes.ts';
import type { Patch, SetUpTrace } from '../mutations/rules.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { isDocstring, partsOf } from '../syntax/reading.ts';

export const trace: SetUpTrace = {
  isAvailable: true,
  instrument(body, log, id) {
    const note = `__import__("builtins").exec(${JSON.stringify(noteOf(log, id))}, {})`;
    if (body.type === 'block') return [firstStatement(body, note)];
    return [insertion(body.startIndex, `(${note} or (`), insertion(body.endIndex, '))')];
  },
};

/** It goes after a docstring, which code may read. */
export function firstStatement(block: SyntaxNode, code: string): Patch {
  const statements = partsOf(block);
  const first = statements.find((statement) => !isDocstring(statement)) ?? statements[0] ?? block;
  const lead = block.tree.text.slice(first.startIndex - first.startPosition.column, first.startIndex);
  return insertion(first.startIndex, lead.trim() === '' ? `${code}\n${lead}` : `${code}; `);
}

function noteOf(log: string, id: number): string {
  return `import os, sys
frame, outside = sys._getframe(), not (os.environ.get("PYTEST_CURRENT_TEST", "").endswith("(call)") or "HEAL_IN_TEST" in os.environ)
while frame and not outside:
    outside = frame.f_code.co_name in ("setUp", "tearDown", "asyncSetUp", "asyncTearDown", "_pre_setup", "_post_teardown", "call_fixture_func", "_call_with_frames_removed")
    frame = frame.f_back
seen = sys.__dict__.setdefault("_heal_calls", set())
if (${id}, outside) not in seen:
    seen.add((${id}, outside))
    file = os.open(${JSON.stringify(log)}, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(file, b"[${id}, true]\\n" if outside else b"[${id}, false]\\n")
    os.close(file)`;
}
