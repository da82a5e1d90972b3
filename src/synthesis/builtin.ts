import { languageOf } from '../languages/table.ts';
import type { Generator, GeneratorSettings } from '../generators/generator.ts';
import { installAdviceFor } from '../runners/runners.ts';
import { GENERATOR_LANGUAGES, hasTests, readSource, whyNoPart } from './languages/table.ts';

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
        : `The built-in generator ${whyNoPart(...files)}, so it can add no test here. ${POINTER}`,
    async declines(target, view) {
      const read = await readSource(view.project.repository.root, target.file, view);
      if (!read) return leftToAnAgent(`it ${whyNoPart(target.file)}`);
      const reach = hasTests(read, view) ? undefined : read.sideEffectOf(target);
      return reach && leftToAnAgent(`it reaches ${reach}`);
    },
    async call(brief, place) {
      const { propose } = await import('./propose.ts');
      const proposal = await propose(brief, place, Date.now() + timeoutSeconds * 1000);
      const declined = proposal.declined.map(({ target, reason }) => {
        // An agent could not load the file either.
        const advice = installAdviceFor(place.project.repository.root, place.suite, reason);
        return { target, reason: advice ? `Its file does not load: ${advice}` : leftToAnAgent(reason) };
      });
      return { ...proposal, declined };
    },
  };
}
