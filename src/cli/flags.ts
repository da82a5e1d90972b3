import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ApiCall } from '../api/call.ts';
import { FORMATS } from '../output/formats/table.ts';
import type { Shard } from '../system/shard.ts';
import { canAsk, confirm, showProgress, warn } from './console.ts';
import type { Progress } from './progress.ts';

export function jsonFlag(): Option {
  return new Option('--json', 'print one JSON document');
}

export function formatFlag(): Option {
  return choice('--format <format>', 'how to print it', [...Object.keys(FORMATS), 'json']).default('text');
}

export function refreshFlag(): Option {
  return new Option('--refresh', 'forget the cache, and read everything again');
}

/** A flag that takes one of `choices`, in any spelling that `normalise` turns into one. */
export function choice(
  flags: string,
  description: string,
  choices: readonly string[],
  normalise = (typed: string): string => typed.toLowerCase(),
): Option {
  return new Option(flags, description).choices(choices).argParser((typed) => {
    if (!choices.includes(normalise(typed))) throw new InvalidArgumentError(`It must be one of ${choices.join(', ')}.`);
    return normalise(typed);
  });
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 up.');
  return Number(text);
}

export function timeBudgetFlag(done: 'proved' | 'known'): Option {
  const description = `end within this time, such as 90s or 5m, with what is ${done} by then`;
  return new Option('--time-budget <duration>', description).argParser(duration);
}

/** In seconds. */
export function duration(text: string): number {
  const parts = /^(?:(\d*\.?\d+)h)?(?:(\d*\.?\d+)m)?(?:(\d*\.?\d+)s)?$/i.exec(
    /^[\d.]+$/.test(text) ? `${text}s` : text,
  );
  const seconds = [3600, 60, 1].reduce((sum, unit, at) => sum + unit * Number(parts?.[at + 1] ?? 0), 0);
  if (seconds > 0 && Number.isFinite(seconds)) return seconds;
  throw new InvalidArgumentError('It must be a time above 0, such as 90, 90s, 5m or 1h30m.');
}

export function percentage(text: string): number {
  if (/^\d+(\.\d+)?%?$/.test(text) && parseFloat(text) <= 100) return parseFloat(text);
  throw new InvalidArgumentError('It must be a number from 0 to 100.');
}

/** The command's call, in the folder that `--project` names. Without `progress`, only a terminal is told of steps. */
export function callOf(command: Command, progress?: Progress): ApiCall {
  const { step = showProgress, detail = (text: string, name?: string) => showProgress(name ?? text) } = progress ?? {};
  return {
    folder: command.optsWithGlobals<{ project: string }>().project,
    reporter: { step, detail, warn },
    isWholeProcess: true,
  };
}

/** The same with questions, where somebody can answer. To find that out costs time that `status` does not have. */
export function askingCallOf(command: Command): ApiCall {
  const call = callOf(command);
  return canAsk() ? { ...call, reporter: { ...call.reporter, confirm } } : call;
}

export function unconfinedFlag(): Option {
  return new Option('--unconfined', 'run tests and mutants without a sandbox: only for a disposable machine');
}

export function shardOf(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be like 2/4, with the first number from 1 up to the second.');
}
