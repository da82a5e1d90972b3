import type { ToolAnnotations } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { ApiCall } from '../api/call.ts';
import type { TestsReporter } from '../api/tests.ts';
import type { Cutting } from './cut.ts';

const RUNS = { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true };

/** What a tool can do, for the model and for the client's approvals. The project's own suite may use the network. */
export const EFFECTS = {
  reads: {
    sentence: "It runs none of the project's code, and changes none of its files.",
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
  runs: {
    sentence: "It runs the project's code in a confined copy, and changes none of its files.",
    annotations: RUNS,
  },
  mayRun: {
    sentence: "It runs the project's code only if asked to, in a confined copy, and changes none of its files.",
    annotations: RUNS,
  },
  writes: {
    sentence: "It runs the project's tests, and writes new tests into the working tree. It commits nothing.",
    annotations: { ...RUNS, idempotentHint: false },
  },
} satisfies Record<string, { sentence: string; annotations: ToolAnnotations }>;

export interface Tool<Input = never> {
  title: string;
  description: string;
  effect: keyof typeof EFFECTS;
  input: z.ZodObject;
  cutting: Cutting;
  runsCode(input: Input): boolean;
  /** `folder` is the repository's root. */
  run(call: ApiCall<TestsReporter>, input: Input): Promise<object>;
}

type InputOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** An argument that is not in `input` is refused, so none of the command's other flags can be reached. */
export function tool<Shape extends z.ZodRawShape>({
  input,
  ...rest
}: Omit<Tool<InputOf<Shape>>, 'input' | 'runsCode'> & {
  input: Shape;
  runsCode?(input: InputOf<Shape>): boolean;
}): Tool {
  const error: z.core.$ZodErrorMap = (issue) =>
    issue.code === 'unrecognized_keys'
      ? `There is no argument ${issue.keys.join(' or ')}. Use only these: ${Object.keys(input).join(', ')}.`
      : undefined;
  return { runsCode: () => rest.effect !== 'reads', ...rest, input: z.strictObject(input, { error }) };
}
