import path from 'node:path';
import { parseFile, type ParsedFile } from '../../languages/parse.ts';
import { languageOf } from '../../languages/table.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { Generator, GeneratorSettings, Span } from '../generator.ts';
import { CannotTest, type LanguagePart } from './model/subject.ts';
import { PARTS } from './parts.ts';

const POINTER = 'An agent can: --generator claude or --generator codex.';

const LANGUAGES = 'writes JavaScript, TypeScript and Python only';

const leftToAnAgent = (why: string): string => `The built-in generator cannot test it: ${why}. ${POINTER}`;

export function builtinGenerator({ timeoutSeconds }: GeneratorSettings): Generator {
  return {
    name: 'builtin',
    local: true,
    repairs: false,
    declinesAll: (files) =>
      files.some((file) => PARTS[languageOf(file)?.id ?? ''])
        ? undefined
        : `The built-in generator ${LANGUAGES}, so it can add no test here. ${POINTER}`,
    async declines(target, survey) {
      const read = await readTarget(survey.project.repository.root, target);
      if (!read) return leftToAnAgent(`it ${LANGUAGES}`);
      const reach = await read.part.sideEffectOf(target, read.file, survey);
      return reach && leftToAnAgent(`it reaches ${reach}`);
    },
    async call(brief, place) {
      const targets = [brief.target, ...brief.more_targets];
      const deadline = Date.now() + timeoutSeconds * 1000;
      try {
        const read = await readTarget(place.tree.root, brief.target);
        if (!read) throw new CannotTest('its file cannot be read');
        const generate = brief.specification
          ? (await import('./documented.ts')).writeFromDocs
          : (await import('./generate.ts')).generate;
        const subject = await read.part.open(brief, read.file, place);
        const proposal = await generate({
          subject,
          file: read.file,
          targets,
          brief,
          deadline,
          progress: place.progress,
        }).finally(subject.close);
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

async function readTarget(root: string, target: Span): Promise<{ file: ParsedFile; part: LanguagePart } | undefined> {
  const text = readTextIfPresent(path.join(root, target.file));
  const file = text === undefined ? undefined : await parseFile(target.file, text);
  const part = file && (await PARTS[file.language.id]?.());
  return part && { file, part };
}
