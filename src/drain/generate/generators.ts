import { HealError } from '../../system/errors.ts';
import type { Repository } from '../../system/repository.ts';
import { agentGenerator } from '../../generators/agents/agent.ts';
import { claude } from '../../generators/agents/claude.ts';
import { codex } from '../../generators/agents/codex.ts';
import { builtinGenerator } from '../../synthesis/builtin.ts';
import { commandGenerator } from '../../generators/command.ts';
import type { Generator, GeneratorSettings } from '../../generators/generator.ts';
import { userSetting } from '../../config/user-settings.ts';

const GENERATORS = new Map<string, (settings: GeneratorSettings) => Generator>([
  ['builtin', builtinGenerator],
  ['claude', (settings) => agentGenerator(claude, settings)],
  ['codex', (settings) => agentGenerator(codex, settings)],
  ['command', commandGenerator],
]);

export const GENERATOR_NAMES = [...GENERATORS.keys()];

export interface GeneratorFlags {
  generator?: string;
  generatorCommand?: string;
  generatorTimeout?: number;
  model?: string;
  /** In dollars, for the whole drain. */
  maxCost?: number;
}

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** The generator that the user named, by flag or in their git configuration, or else the one that needs no model. */
export async function chooseGenerator(repository: Repository, flags: GeneratorFlags): Promise<Generator> {
  const flagged = flags.generator ?? (flags.generatorCommand === undefined ? undefined : 'command');
  const name = flagged ?? (await userSetting(repository, 'heal.generator')) ?? 'builtin';
  const create = GENERATORS.get(name);
  if (!create) {
    throw new HealError(
      'unknown_generator',
      `There is no generator called ${name}.`,
      `Set heal.generator to one of: ${GENERATOR_NAMES.join(', ')}.`,
    );
  }
  return create({
    command: flags.generatorCommand ?? (await userSetting(repository, 'heal.generatorCommand')),
    model: flags.model,
    timeoutSeconds: flags.generatorTimeout ?? DEFAULT_TIMEOUT_SECONDS,
  });
}
