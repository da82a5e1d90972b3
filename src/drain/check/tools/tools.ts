import path from 'node:path';
import { JAVA_TOOLS } from './java.ts';
import { JAVASCRIPT_TOOLS } from './javascript.ts';
import { PYTHON_TOOLS } from './python.ts';
import type { Tool } from './tool.ts';

const GO = /\.go$/;
const RUST = /\.rs$/;

function goPackages(files: string[]): string[] {
  return [...new Set(files.map((file) => path.posix.dirname(file)))];
}

const GO_TOOLS: Tool[] = [
  { name: 'gofmt', kind: 'format', files: GO, signs: [/^go\.mod$/], args: (files) => ['-w', ...files] },
  {
    name: 'go vet',
    program: 'go',
    kind: 'lint',
    files: GO,
    signs: [/^go\.mod$/],
    args: (files) => ['vet', ...goPackages(files)],
  },
];

const RUST_TOOLS: Tool[] = [
  { name: 'cargo fmt', program: 'cargo', kind: 'format', files: RUST, signs: [/^Cargo\.toml$/], args: () => ['fmt'] },
  {
    name: 'cargo clippy',
    program: 'cargo',
    kind: 'lint',
    files: RUST,
    signs: [/^\.?clippy\.toml$/, [/^Cargo\.toml$/, /^\[(workspace\.)?lints\.clippy\]/m]],
    args: () => ['clippy', '--workspace', '--tests', '--message-format=short'],
  },
];

export const TOOLS: Tool[] = [...JAVASCRIPT_TOOLS, ...PYTHON_TOOLS, ...GO_TOOLS, ...RUST_TOOLS, ...JAVA_TOOLS];
