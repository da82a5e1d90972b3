// What a Go file's name and `//go:build` line ask of a build.
import path from 'node:path';
import type { SkipCondition } from '../switches/condition.ts';

/** As `go env` gives them. */
export type GoEnvironment = Partial<Record<'GOOS' | 'GOARCH' | 'CGO_ENABLED' | 'GOFLAGS', string>>;

const UNIX = 'aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|linux|netbsd|openbsd|solaris';
const SYSTEM = `${UNIX}|js|plan9|wasip1|windows|zos`;
const PROCESSOR = '386|amd64|arm|arm64|loong64|mips|mipsle|mips64|mips64le|ppc64|ppc64le|riscv64|s390x|wasm';
const SUFFIX = new RegExp(`(?:_(${SYSTEM}))?(?:_(${PROCESSOR}))?(?:_test)?\\.go$`);
const PLATFORM = new RegExp(`^(${SYSTEM}|${PROCESSOR})$`);
/** The toolchain and its flags set these. */
const OF_THE_TOOLCHAIN = /^(go1\.\d+|goexperiment\..*|gc|gccgo|race|msan|asan|boringcrypto|(386|amd64|arm|arm64)\..*)$/;

export function isConstrained(file: string, text: string): boolean {
  return tokensOf(file, text).length > 0;
}

export function constraintOf(file: string, text: string, env: GoEnvironment): SkipCondition {
  const tokens = tokensOf(file, text);
  let at = 0;
  const listOf = (operator: string, read: () => SkipCondition): SkipCondition[] => {
    const parts = [read()];
    while (tokens[at] === operator && ++at) parts.push(read());
    return parts;
  };
  const expression = (): SkipCondition => ({ any: listOf('||', () => ({ all: listOf('&&', operand) })) });
  const operand = (): SkipCondition => {
    const token = tokens[at++] ?? '';
    if (token === '!') return { not: operand() };
    if (token !== '(') return wordOf(token, env);
    const inner = expression();
    at++;
    return inner;
  };
  return tokens.length > 0 ? expression() : { all: [] };
}

function tokensOf(file: string, text: string): string[] {
  const line = /^\/\/go:build\s(.{1,1000})/m.exec(text.slice(0, Math.max(0, text.search(/^package\s/m))))?.[1];
  const [, system, processor] = SUFFIX.exec(path.basename(file)) ?? [];
  const whole = [line && `(${line})`, system, processor].filter(Boolean).join('&&');
  return whole.match(/&&|\|\||[!()]|[\p{L}\d_.]+/gu) ?? [];
}

function wordOf(word: string, { GOOS = '', GOARCH, CGO_ENABLED }: GoEnvironment): SkipCondition {
  if (PLATFORM.test(word)) return { fact: word, holds: word === GOOS || word === GOARCH };
  if (word === 'unix') return { fact: word, holds: UNIX.split('|').includes(GOOS) };
  if (word === 'cgo') return { fact: word, holds: CGO_ENABLED === '1' };
  return OF_THE_TOOLCHAIN.test(word) || word === '' ? { fact: word, holds: undefined } : { name: word };
}
