// A terminal gets one line that changes, with the time that the step has taken. A log gets a line before it falls silent.
import type { Reporter } from '../api/call.ts';
import { isLiveTerminal, printAside, showProgress } from './console.ts';
import { printable } from '../output/terminal.ts';

const LONGEST_SILENCE_MS = 7000;

export interface Progress extends Pick<Reporter, 'step' | 'detail'> {
  /** Prints text that stays. The step goes on. */
  say(text: string): void;
  /** Shows nothing until the answer has come. */
  asking<Answer>(ask: () => Promise<Answer>): Promise<Answer>;
}

/** With `logsSteps`, a log also gets a line for each step. Without it, a quick command writes nothing there. */
export async function withProgress<Result>(
  work: (progress: Progress) => Promise<Result>,
  { logsSteps = false } = {},
): Promise<Result> {
  const isLive = isLiveTerminal();
  let current = { step: '', detail: '', since: Date.now() };
  let spokeAt = Date.now();
  let isAsking = false;
  const say = (text: string): void => {
    showProgress('');
    printAside(text);
    spokeAt = Date.now();
  };
  const redraw = (): void => {
    if (isAsking) return;
    const seconds = Math.floor((Date.now() - current.since) / 1000);
    const line = [current.step, current.detail, seconds > 1 && `${seconds}s`].filter(Boolean).join(' · ');
    if (isLive) showProgress(line);
    else if (Date.now() - spokeAt >= LONGEST_SILENCE_MS) say(`heal: ${current.step ? printable(line) : 'Working'}`);
  };
  const timer = setInterval(redraw, 1000).unref();
  try {
    return await work({
      say,
      step(step) {
        current = { step, detail: '', since: Date.now() };
        if (logsSteps && !isLive) say(`heal: ${printable(step)}`);
        redraw();
      },
      detail(detail, step = current.step) {
        current = { step, detail, since: step === current.step ? current.since : Date.now() };
        redraw();
      },
      asking(ask) {
        isAsking = true;
        showProgress('');
        return ask().finally(() => {
          isAsking = false;
          current = { step: '', detail: '', since: (spokeAt = Date.now()) };
        });
      },
    });
  } finally {
    clearInterval(timer);
    showProgress('');
  }
}
