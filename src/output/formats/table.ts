import type { DiffDocument } from '../../compare/diff/document.ts';
import type { MutateDocument } from '../../verify/mutation/document.ts';
import type { StatusView } from '../status.ts';
import type { Palette } from '../terminal.ts';

export interface OutputFormat {
  status(view: StatusView, palette: Palette): string;
  diff(document: DiffDocument, all: boolean, palette: Palette): string;
  mutate(document: MutateDocument, all: boolean, palette: Palette): string;
}

/** What `--format` takes besides `json`, which is a command's own document. */
export const FORMATS = {
  text: async (): Promise<OutputFormat> => ({
    status: (await import('../status.ts')).renderStatus,
    diff: (await import('../diff.ts')).renderDiff,
    mutate: (await import('../mutate.ts')).renderMutation,
  }),
  markdown: (): Promise<OutputFormat> =>
    import('./markdown.ts').then((own) => ({
      status: own.statusMarkdown,
      diff: own.diffMarkdown,
      mutate: own.mutateMarkdown,
    })),
  sarif: (root: string): Promise<OutputFormat> =>
    import('./sarif.ts').then((own) => ({
      status: (view) => own.statusSarif(view, root),
      diff: (document) => own.diffSarif(document, root),
      mutate: (document) => own.mutateSarif(document, root),
    })),
};

export type FormatName = keyof typeof FORMATS | 'json';
