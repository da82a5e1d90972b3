import fs from 'node:fs';
import path from 'node:path';
import { launcherFor } from '../runners/tree.ts';
import { HealError } from '../system/errors.ts';
import type { ProcessResult } from '../system/process.ts';
import { counted } from '../system/wording.ts';
import { targetJson } from '../targets/target.ts';
import { briefMarkdown } from './brief-markdown.ts';
import type { BriefDocument } from './brief.ts';
import type { Generator, GeneratorSettings } from './generator.ts';
import { without } from './withheld.ts';

const LAST_LINES = 5;
/** A command is there to call a model. Such a key is the project's only if one of its env files sets it. */
const MODEL_KEY =
  /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|AZURE_OPENAI|GEMINI|MISTRAL|GROQ|DEEPSEEK|OPENROUTER|XAI|COHERE|TOGETHER|OLLAMA|AIDER|CURSOR|LITELLM|LLM)_|^GOOGLE_API_KEY$/;

/** Any program, run by the shell in the scratch copy. */
export function commandGenerator({ command, model, timeoutSeconds }: GeneratorSettings): Generator {
  if (!command?.trim()) {
    throw new HealError(
      'no_generator_command',
      'The generator `command` has no command to run.',
      'Pass --generator-command CMD, or set it once: git config heal.generatorCommand CMD',
    );
  }
  return {
    name: 'command',
    command,
    local: false,
    repairs: true,
    takesModel: true,
    async call(brief, { tree, aside, environment, withheld }) {
      const briefFile = path.join(aside, 'brief.json');
      const targets = { target: targetJson(brief.target), more_targets: brief.more_targets.map(targetJson) };
      const document: BriefDocument = { ...brief, ...targets };
      fs.writeFileSync(briefFile, `${JSON.stringify(document, null, 2)}\n`);
      const secrets = without(withheld, ({ name, isInFile }) => MODEL_KEY.test(name) && !isInFile);
      const result = await launcherFor(tree, 'generator')('/bin/sh', ['-c', command], {
        cwd: tree.root,
        env: { ...environment, ...secrets, HEAL_BRIEF: briefFile, HEAL_MODEL: model },
        input: briefMarkdown(brief),
        timeoutMs: timeoutSeconds * 1000,
      });
      return { failure: failureOf(result, timeoutSeconds) };
    },
  };
}

export function failureOf(result: ProcessResult, timeoutSeconds: number): string | undefined {
  const { exitCode, timedOut, stdout, stderr } = result;
  if (timedOut) {
    return `The generator was stopped after ${counted(timeoutSeconds, 'second')}. --generator-timeout gives it longer.`;
  }
  if (exitCode === 0) return undefined;
  const lines = (stderr.trim() || stdout.trim()).split('\n').filter((line) => line.trim() !== '');
  const words = lines.findLast((line) => /^\S*(error|exception)\b/i.test(line)) ?? lines.slice(-LAST_LINES).join(' ');
  const ending = exitCode === null ? 'was killed' : `exited with ${exitCode}`;
  return `The generator ${ending}${words ? `: ${words.slice(-500)}` : '.'}`;
}
