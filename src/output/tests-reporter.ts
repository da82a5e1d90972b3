// Listens to a drain, and at its end makes the document and records the run.
import { formatLcov } from '../coverage/format-lcov.ts';
import type { DrainEvent, ProgressListener, DrainReporter } from '../drain/events.ts';
import type { DrainResult } from '../drain/results.ts';
import { RUN_COVERAGE, RUN_MARKDOWN, newRunId, saveRun } from '../store/runs.ts';
import { maskedData } from '../system/masking.ts';
import type { Repository } from '../system/repository.ts';
import { eventsOf, planOf, testsDocument } from './tests-build.ts';
import type { TestsDocument, TestsPlan } from './tests-document.ts';
import { testsMarkdown } from './tests-markdown.ts';
import { PACKET, packetOf } from './tests-packet.ts';
import { headline, rankPhrase } from './tests-wording.ts';
import { renderCommands } from './tests.ts';

/** The person who watches `heal tests`. */
export interface TestsListener extends ProgressListener {
  plan(plan: TestsPlan): void;
  patch(text: string): void;
}

export function testsReporter(repository: Repository, listener: TestsListener): DrainReporter<TestsDocument> {
  const events: DrainEvent[] = [];
  return {
    ...listener,
    emit(event) {
      if (event.type === 'commands') listener.tell(renderCommands(event.commands));
      else if (event.type === 'planned') listener.plan(planOf(event));
      else if (event.type === 'patch') listener.patch(event.text);
      else if (event.type === 'stand_in') {
        const { target, standInFor } = event.target;
        listener.tell(`Next: ${target.target} (${rankPhrase({ rank: target.rank, stand_in_for: standInFor })})`);
      } else events.push(event);
    },
    async finish(result) {
      if (result.ending !== 'attempted') return testsDocument(result, events);
      listener.step('Writing the report');
      return recordRun(repository, result, events);
    },
  };
}

async function recordRun(repository: Repository, result: DrainResult, events: DrainEvent[]): Promise<TestsDocument> {
  const id = newRunId();
  const packet = packetOf(result);
  const document = { ...testsDocument(result, events), run_id: id, packet: packet && PACKET };
  const files = {
    ...Object.fromEntries(eventsOf(events, 'attachment').map(({ name, content }) => [name, content])),
    ...(packet && { [PACKET]: `${JSON.stringify(packet, null, 2)}\n` }),
    [RUN_MARKDOWN]: testsMarkdown(maskedData(document)),
    [RUN_COVERAGE]: formatLcov(result.measured?.after ?? new Map()),
  };
  await saveRun(repository, { id, kind: 'drain', summary: headline(document), document, files });
  return document;
}
