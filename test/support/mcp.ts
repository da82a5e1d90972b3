// `heal mcp` as the SDK's own client sees it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { HEAL, isolatedEnvironment, temporaryFolder } from './sandbox.ts';
import { expectToFitSchema } from './schemas.ts';

export async function serverIn(cwd, { env, command = [process.execPath, HEAL], options } = {}) {
  const temporary = temporaryFolder();
  const transport = new StdioClientTransport({
    command: command[0],
    args: [...command.slice(1), 'mcp'],
    cwd,
    env: isolatedEnvironment({ TMPDIR: temporary, ...env }),
  });
  const client = new Client({ name: 'test', version: '1' }, options);
  onTestFinished(() => client.close());
  await client.connect(transport);
  const ask = (name, input = {}, terms = {}) =>
    client.callTool({ name, arguments: input }, { timeout: 600_000, ...terms });
  return {
    client,
    pid: transport.pid,
    ask,
    /** Gives the document, held to its command's schema. */
    async call(name, input, terms) {
      const { isError, structuredContent, content } = await ask(name, input, terms);
      expect(isError, content[0].text).toBeFalsy();
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      expectToFitSchema([name], structuredContent);
      return structuredContent;
    },
    /** Gives the text of the error. */
    async refusal(name, input) {
      const { isError, content } = await ask(name, input);
      expect(isError, content[0].text).toBe(true);
      return content[0].text;
    },
    copies: () => fs.readdirSync(temporary).filter((name) => /^heal-[\da-f]{8}-/.test(name)),
    /** All that runs in a copy has the temporary folder in the launcher's arguments, or in its environment. */
    processes() {
      const lines = spawnSync('ps', ['-ww', 'axeo', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).stdout.split('\n');
      const own = lines.filter((line) => line.includes(temporary) && !/^\s*\d+\s+\d+\s+Z/.test(line));
      // The watchdog lives as long as the server, to end the others if that is killed.
      return own.filter((line) => parseInt(line, 10) !== transport.pid && !line.includes('while read -r line'));
    },
  };
}
