import { languageOf } from '../languages/table.ts';
import type { Generator, GeneratorSettings } from '../generators/generator.ts';
import { CannotTest } from './model/subject.ts';
import { LANGUAGES, GENERATOR_LANGUAGES, readSource } from './languages/table.ts';

const POINTER = 'An agent can: --generator claude or --generator codex.';

const leftToAnAgent = (why: string): string => `The built-in generator cannot test it: ${why}. ${POINTER}`;

export function builtinGenerator({ timeoutSeconds }: GeneratorSettings): Generator {
  return {
    name: 'builtin',
    local: true,
    repairs: false,
    declinesAll: (files) =>
      files.some((file) => GENERATOR_LANGUAGES[languageOf(file)?.id ?? ''])
        ? undefined
        : `The built-in generator ${LANGUAGES}, so it can add no test here. ${POINTER}`,
    async declines(target, survey) {
      const read = await readSource(survey.project.repository.root, target.file, survey);
      if (!read) return leftToAnAgent(`it ${LANGUAGES}`);
      const reach = read.sideEffectOf(target);
      return reach && leftToAnAgent(`it reaches ${reach}`);
    },
    async call(brief, place) {
      const targets = [brief.target, ...brief.more_targets];
      const deadline = Date.now() + timeoutSeconds * 1000;
      try {
        const read = await readSource(place.tree.root, brief.target.file, place);
        if (!read) throw new CannotTest('its file cannot be read');
        const { part, file, needs } = read;
        const { generate, mutantsFor } = await import('./generate.ts');
        const write = brief.specification ? (await import('./documented.ts')).writeFromDocs : generate;
        const mutants = await Promise.all(targets.map((target) => mutantsFor(target, file)));
        const subject = {
          ...(await part.open(brief, file, [...new Map(mutants.flat().map((one) => [one.id, one])).values()], place)),
          needs,
        };
        const task = { subject, file, targets, mutants, brief, deadline, progress: place.progress };
        const proposal = await write(task).finally(subject.close);
        return {
          ...proposal,
          declined: proposal.declined.map(({ target, reason }) => ({ target, reason: leftToAnAgent(reason) })),
        };
      } catch (error) {
        if (!(error instanceof CannotTest)) throw error;
        const reason = leftToAnAgent(error.message);
        return { declined: targets.map(({ target }) => ({ target, reason })), unloadable: true };
      }
    },
  };
}
