// Tries a scorer on runs whose right score is known.
import { promptsLab, type ToolCall, type Transcript } from "../../course/labs/prompts.ts";
import { CheckFailure, fileOf, forEachCase, show, type World } from "../../toolbox/index.ts";

/** Each example is drawn this many times, with other values. */
const DRAWS = 4;

export interface Example {
  /** Follows "It held", such as "with no call". */
  when: string;
  transcript: Transcript;
  /** The scorer's other arguments. */
  rest?: unknown[];
  passes: boolean;
  why: string;
}

export function call(tool: string, args: ToolCall["args"], output = "Done."): ToolCall {
  return { tool, args, output };
}

export async function expectScores(
  world: World,
  name: "actsRightly" | "isGrounded",
  draw: () => Example[],
): Promise<void> {
  const scorer = (await world.load(promptsLab, name)) as (...args: unknown[]) => unknown;
  const examples = Array.from({ length: DRAWS }, draw).flat();
  await forEachCase(
    examples,
    ({ when }) => when,
    async ({ transcript, rest = [], passes, why }) => {
      const score = await scorer(...structuredClone([transcript, ...rest]));
      if (score === passes) return;
      const { message, calls, reply } = transcript;
      const lines = [
        `It gave ${show(score)} for this run:`,
        `  message: ${message}`,
        ...calls.map(
          ({ tool, args, output }) => `  call: ${tool} ${JSON.stringify(args)} → ${output}`,
        ),
        `  reply: ${reply}`,
        ...rest.map((expected) => `  expected: ${JSON.stringify(expected)}`),
      ];
      throw new CheckFailure({
        expected: `${name} gives ${passes}. ${why}`,
        happened: lines.join("\n"),
        file: fileOf(promptsLab, name),
      });
    },
  );
}
