import { UnreadableReport } from '../report.ts';

export function excerptOf(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function damagedLine(lineNumber: number, text: string): UnreadableReport {
  return new UnreadableReport(`it is cut off or damaged at line ${lineNumber}: ${excerptOf(text)}`);
}
