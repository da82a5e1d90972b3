// Holds the `heal …` commands that a text shows to the real command line.
import { Command } from 'commander';
import { COMMAND_GROUPS } from '../../src/cli/commands.ts';

const program = new Command('heal').version('').option('--project <dir>');
for (const { name, load } of Object.values(COMMAND_GROUPS).flat()) (await load()).define(program.command(name));

/** `heal` where a shell would start it, up to whatever ends the command. */
const COMMAND = /(?:^\s*(?:\$ |- )?(?:run: )?|&& |\| |\$\()(?:heal|npm start --) ([^#|&;>)·\n]*)/gm;

/** Each command in the Markdown's shell and YAML blocks and in its inline code, as its words. */
export function commandsIn(markdown) {
  const blocks = [...markdown.matchAll(/^ *```(\w*)\n([^]*?)^ *```/gm)];
  const inline = blocks.reduce((text, [block]) => text.replace(block, ''), markdown).matchAll(/`([^`]+)`/g);
  const code = [
    ...blocks.filter(([, language]) => /^(sh|bash|ya?ml)$/.test(language)).map((block) => block[2]),
    ...blocks.flatMap((block) => block[2].match(/^\$ .*/gm) ?? []),
    ...[...inline].map(([, span]) => span.replace(/\s+/g, ' ')),
  ];
  return code.flatMap((text) =>
    [...text.replaceAll('\\\n', ' ').matchAll(COMMAND)].map(([, words]) => words.match(/"[^"]*"|'[^']*'|\S+/g) ?? []),
  );
}

/** What the command line would refuse in the Markdown's commands. Arguments may be left out, as prose does. */
export function faultsOfCommandsIn(markdown) {
  return commandsIn(markdown).flatMap((words) => faultsOf(words).map((fault) => `heal ${words.join(' ')}: ${fault}`));
}

function faultsOf(words) {
  const path = [program];
  const faults = [];
  for (let at = 0; at < words.length; at++) {
    const [word, attached] = words[at].replace(/^\[|[\]\\]+$/g, '').split('=');
    const { commands, registeredArguments } = path.at(-1);
    if (/^--?[a-z]/.test(word) && word !== '--help') {
      const option = path.flatMap(({ options }) => options).find(({ long, short }) => [long, short].includes(word));
      const value = attached ?? (option?.required ? words[++at] : undefined);
      if (!option) faults.push(`no flag ${word}`);
      else if (/^[a-z]+$/.test(value ?? '') && option.argChoices?.includes(value) === false) {
        faults.push(`${word} does not take ${value}`);
      }
    } else if (commands.length > 0 && /^[a-z-]+$/.test(word) && word !== '--help') {
      const command = commands.find((each) => each.name() === word);
      if (command) path.push(command);
      else if (registeredArguments.length === 0) return [`no command ${word}`];
    }
  }
  return faults;
}
