declare module '@bcoe/v8-coverage' {
  export interface RangeCov {
    startOffset: number;
    endOffset: number;
    count: number;
  }

  export interface ScriptCov {
    url: string;
    functions: { ranges: RangeCov[] }[];
  }

  export function mergeScriptCovs(scripts: ScriptCov[]): ScriptCov | undefined;
}
