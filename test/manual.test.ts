import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { commandsIn, faultsOfCommandsIn } from './support/command-lines.ts';
import { PROJECT_ROOT } from './support/sandbox.ts';

const read = (file) => fs.readFileSync(path.join(PROJECT_ROOT, file), 'utf8');
const pages = fs
  .readdirSync(path.join(PROJECT_ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const withoutCode = (markdown) => markdown.replace(/^ *```[^]*?^ *```/gm, '');

function linksIn(page) {
  const prose = withoutCode(read(page)).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    file: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  }));
}

/** As GitHub makes them of headings. */
function anchorsIn(page) {
  return [...withoutCode(read(page)).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

describe.each(['README.md', ...pages])('%s', (page) => {
  test('shows only commands and flags that exist', () => {
    expect(faultsOfCommandsIn(read(page))).toEqual([]);
  });

  test('links only to files and headings that exist', () => {
    const broken = linksIn(page).filter(
      ({ file, anchor }) =>
        !fs.existsSync(path.join(PROJECT_ROOT, file)) || (anchor !== undefined && !anchorsIn(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  });
});

test('the README links to every page', () => {
  expect(linksIn('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(pages));
});

test('no page installs heal by a name that a registry would look up', () => {
  const byName = /\b(npx|(npm|pnpm|yarn|bun) (i|install|add|dlx|global add))( -[-\w]+)* heal(@\S+)?(\s|`|$)/;
  expect(['README.md', ...pages].filter((page) => byName.test(read(page)))).toEqual([]);
});

test('commands are found in blocks, transcripts and prose, and not in output', () => {
  const markdown = '`heal init`\n```sh\ngit pull && heal diff main # why\n```\n```text\n$ heal runs\nheal says\n```';
  expect(commandsIn(markdown)).toEqual([['diff', 'main'], ['runs'], ['init']]);
});

test.each([
  ['heal statsu', 'no command statsu'],
  ['heal hook remove', 'no command remove'],
  ['heal status --commit', 'no flag --commit'],
  ['heal status --format html', '--format does not take html'],
])('`%s` is caught', (command, fault) => {
  expect(faultsOfCommandsIn(`\`${command}\``)).toEqual([`${command}: ${fault}`]);
});
