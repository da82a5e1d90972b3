// A model that follows a script, for both clients. It serves on loopback for as long as the command after it runs.
// A script gives `generate` and `repair` `files` to write, an HTTP `status` to refuse with, or `hang`.
// `call` has the model use one of heal's MCP tools.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';

const [port, scriptFile, log, program, ...args] = process.argv.slice(2);
const script = JSON.parse(fs.readFileSync(scriptFile, 'utf8'));
const REFUSALS = { 401: 'authentication_error', 429: 'rate_limit_error' };

/** Claude Code overwrites only a file that it has read. */
function messages({ messages: history, model, ...rest }, files, call) {
  const uses = files.flatMap(([file_path, content]) => [
    { name: 'Read', input: { file_path } },
    { name: 'Write', input: { file_path, content } },
  ]);
  // It names the tools of servers, and loads one on request.
  const name = call && new RegExp(`mcp__\\w*heal__${call.tool}`).exec(JSON.stringify([history, rest]))?.[0];
  if (name) uses.push({ name: 'ToolSearch', input: { query: `select:${name}` } }, { name, input: call.input });
  const turn = history.filter(({ role }) => role === 'assistant').length;
  const use = uses[turn];
  const usage = { input_tokens: 1000, output_tokens: 100 };
  const block = use ? { type: 'tool_use', id: `toolu_${turn}`, name: use.name, input: {} } : { type: 'text', text: '' };
  const delta = use
    ? { type: 'input_json_delta', partial_json: JSON.stringify(use.input) }
    : { type: 'text_delta', text: 'That is all.' };
  return [
    {
      type: 'message_start',
      message: { id: `msg_${turn}`, type: 'message', role: 'assistant', model, content: [], usage },
    },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: use ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

function responses({ input }, files, call) {
  const added = files.map(([file, text]) => `*** Add File: ${file}\n${text.trimEnd().replace(/^/gm, '+')}\n`);
  const patch = `*** Begin Patch\n${added.join('')}*** End Patch\n`;
  const isDone = files.length === 0 || input.some(({ type }) => type === 'custom_tool_call_output');
  const use = call && !input.some(({ type }) => type === 'function_call_output') && call;
  const called = use && {
    type: 'function_call',
    namespace: 'mcp__heal',
    name: use.tool,
    call_id: 'call_1',
    arguments: JSON.stringify(use.input),
  };
  const item = isDone
    ? { type: 'message', role: 'assistant', id: 'msg_1', content: [{ type: 'output_text', text: 'That is all.' }] }
    : { type: 'custom_tool_call', name: 'apply_patch', call_id: 'call_1', input: patch };
  const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
  return [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item: called || item },
    { type: 'response.completed', response: { id: 'resp_1', usage } },
  ];
}

const server = http.createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  const speak = { '/v1/messages': messages, '/v1/responses': responses }[request.url.split('?')[0]];
  if (!speak || request.method !== 'POST') return response.writeHead(404).end();
  fs.appendFileSync(log, `${body}\n`);
  const {
    files = {},
    status,
    hang,
    call,
  } = script[body.includes('# Repair the new tests') ? 'repair' : 'generate'] ?? {};
  if (hang) return;
  if (status) {
    response.writeHead(status, { 'content-type': 'application/json', 'x-should-retry': 'false' });
    return response.end(JSON.stringify({ type: 'error', error: { type: REFUSALS[status], message: 'Not now.' } }));
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const events = speak(JSON.parse(body), Object.entries(files), call);
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
});

server.listen(Number(port), '127.0.0.1', () => {
  spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
});
