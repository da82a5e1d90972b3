// `heal mcp`: the functions of src/api as tools, on stdin and stdout.
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { rootOf } from '../api/call.ts';
import { openSession } from '../api/session.ts';
import { toHealError } from '../system/errors.ts';
import { packageVersion } from '../system/paths.ts';
import { cutToSize } from './cut.ts';
import { withReporter } from './progress.ts';
import { TOOLS } from './tools.ts';
import { EFFECTS, type Tool } from './tool.ts';

const INSTRUCTIONS = `heal finds the functions that most need a test, and judges whether a test catches anything.
To add a test: call targets (or mutate, for faults that the suite misses), write the test, call prove on its file, and \
mend it until its verdict is keep. Before you finish a change, call vet to see whether it weakened a test, and diff for \
the coverage of its lines. Paths start at the repository's root.`;

/** The command's own advice would have the agent do what only the user may. */
const HINTS: Record<string, string> = {
  no_confinement: 'Tell the user. Only they can allow tests to run unconfined, and `heal doctor` says how.',
  not_a_repository: 'Start `heal mcp` in a git repository, or name one with `heal mcp --project DIR`.',
};

/** Serves the repository that holds `folder`, until the client closes stdin. */
export function serve(folder: string): void {
  const session = openSession();
  // Runs share the machine's ports and servers, and a proof shares its copy with the next.
  let queue: Promise<unknown> = Promise.resolve();
  const answer = (tool: Tool, input: never, context: ServerContext): Promise<CallToolResult> =>
    withReporter(context, async (reporter, warnings) => {
      const { signal } = context.mcpReq;
      const run = (): Promise<object> => {
        reporter.step('');
        return tool.run({ folder: rootOf({ folder }), reporter, signal, session }, input);
      };
      try {
        const waits = tool.runsCode(input);
        if (waits) reporter.step('Waiting for an earlier call that runs tests');
        const running = waits ? queue.then(run) : run();
        if (waits) queue = Promise.allSettled([running]);
        const document = await running;
        return resultOf(cutToSize({ ...document, ...(warnings.length > 0 && { warnings }) }, tool.cutting));
      } catch (error) {
        const { code, message, hint } = toHealError(error);
        return { ...resultOf({ version: 1, error: { code, message, hint: HINTS[code] ?? hint } }), isError: true };
      }
    });

  serveStdio(() => {
    const server = new McpServer({ name: 'heal', version: packageVersion() }, { instructions: INSTRUCTIONS });
    for (const [name, tool] of Object.entries(TOOLS)) {
      const { sentence, annotations } = EFFECTS[tool.effect];
      const description = `${tool.description} ${sentence}`;
      server.registerTool(
        name,
        { title: tool.title, description, inputSchema: tool.input, annotations },
        (input, context) => answer(tool, input as never, context),
      );
    }
    return server;
  });
  process.stdin.once('close', () => void queue.then(() => session.close()));
}

/** A client that knows no structured content reads the text. */
function resultOf(document: object): CallToolResult {
  return { structuredContent: { ...document }, content: [{ type: 'text', text: JSON.stringify(document) }] };
}
