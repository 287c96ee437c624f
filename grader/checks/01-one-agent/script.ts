import { stripVTControlCharacters } from "node:util";
import {
  AWAIT_THE_STREAM,
  answerOf,
  type Check,
  CheckFailure,
  inputTokensOf,
  type ModelCall,
  noteUnchecked,
  plural,
  repeatsAnswer,
  SERVICES,
  show,
  statusCall,
  toolCallsOf,
  type World,
} from "../../toolbox/index.ts";

const file = "01-one-agent/hello-agent.ts";
const TOOL = "get_service_status";

/** The question is the learner's, in any words. The model looks up the service that it names. */
function cueAnyQuestion(world: World): string[] {
  const questions: string[] = [];
  world.api.cue({
    turns(request) {
      questions.push(request.message);
      world.model.cue(request.message, {
        calls: [statusCall(serviceIn(request.message) ?? "api")],
        // The first stage's agent has no tool yet, and hello-agent explains a missing one itself.
        optional: true,
      });
      return world.model.respond(request);
    },
  });
  return questions;
}

function serviceIn(question: string): string | undefined {
  return SERVICES.find((service) => question.toLowerCase().includes(service.replace(/s$/, "")));
}

function expectToolWasUsed(world: World): void {
  const [first] = world.api.calls;
  const fail = (happened: string, advice: string): never => {
    const expected = `The script asks an agent about one service, and the model calls ${TOOL}.`;
    throw new CheckFailure({ expected, happened, advice, file });
  };
  if (!first) {
    fail("It made no model request.", "Is run() called, and awaited, when the file is run?");
  } else if (!first.prompt.tools.some(({ name }) => name === TOOL)) {
    fail(`The model was not offered ${TOOL}.`, "An agent can use only what is in its `tools`.");
  } else if (!toolCallsOf(first).some(({ name }) => name === TOOL)) {
    fail(
      first.decision ? "The model answered without it." : "The script ended before any reply.",
      first.decision
        ? "Does the agent's toolChoice forbid it?"
        : "Await run() before the script exits.",
    );
  } else if (world.statusPage.requests.length === 0) {
    fail(
      "The tool was called, but fetched no status page.",
      "Is it the tool from status-tool.ts, and does that pass its own checks?",
    );
  }
}

function expectTwoRequests(calls: ModelCall[]): string {
  const answer = answerOf(calls[1]);
  if (calls.length === 2 && answer !== undefined) return answer;
  throw new CheckFailure({
    expected: "The script makes two model requests: one picks the tool, and one answers.",
    happened: `It made ${plural(calls.length, "request")}${calls.length === 2 ? ", and the second gave no answer" : ""}.`,
    file,
    advice:
      calls.length > 2
        ? "One run, with one question about one service, is all that it takes."
        : "The model must get a second turn to read the tool's output. Does maxTurns or toolUseBehavior stop it?",
    hints: [
      "The agent has used its tool. Open the run's trace, and count the model requests.",
      "Call run() once, with a question about one service, and with no other options.",
    ],
  });
}

function expectUsagePrinted(printed: string, calls: ModelCall[]): void {
  const text = stripVTControlCharacters(printed);
  // Both readings of "1,024": one number, or two.
  const numbers = [text, text.replace(/(?<=\d)[,.\u202f](?=\d{3}\b)/g, "")]
    .flatMap((reading) => reading.match(/\d+/g) ?? [])
    .map(Number);
  const total = inputTokensOf(calls);
  const shownCalls = calls.filter((call) => numbers.includes(inputTokensOf([call])));
  if (numbers.includes(total) || shownCalls.length === calls.length) return;
  throw new CheckFailure({
    expected: `The script prints the run's usage, with its ${total} input tokens.`,
    happened:
      shownCalls.length > 0
        ? `It printed ${inputTokensOf(shownCalls)}, the input tokens of one request out of two.`
        : `That number is not in what it printed${text.includes("[object Object]") ? ', which has "[object Object]" in it' : ""}.`,
    file,
    advice: `The result's \`state\` adds up the usage of every request in the run.${calls[0]?.body.stream ? ` ${AWAIT_THE_STREAM}` : ""}`,
    hints: [
      "The tool and the answer are right. Only the number of input tokens is missing.",
      "After the answer, add console.log(result.state.usage.inputTokens).",
    ],
  });
}

interface ScriptRun {
  printed: string;
  /** Whether a question named one of the three services. */
  namesService: boolean;
}

async function runHelloAgent(world: World): Promise<ScriptRun> {
  const questions = cueAnyQuestion(world);
  const { stdout, stderr, exitCode } = await world.runScript(file);
  if (exitCode === 0) {
    return { printed: `${stdout}\n${stderr}`.trim(), namesService: questions.some(serviceIn) };
  }
  throw new CheckFailure({
    expected: "The script runs to its end.",
    happened: `It exited with code ${exitCode}.`,
    file,
  });
}

function expectAnswerPrinted(world: World, printed: string, answer: string): void {
  if (repeatsAnswer(printed, answer)) return;
  throw new CheckFailure({
    expected: `The script prints the model's answer: ${show(answer)}.`,
    happened: printed ? `It printed ${show(printed)}.` : "It printed nothing.",
    file,
    advice: world.api.calls[0]?.body.stream
      ? AWAIT_THE_STREAM
      : "run() prints nothing by itself. The answer is the finalOutput of its result.",
    hints: [
      "The agent has answered. What is left is to print that answer.",
      "Keep the result of `await run(…)`, and pass its `finalOutput` to console.log.",
    ],
  });
}

function expectWholeRun(world: World, { printed }: ScriptRun): void {
  expectToolWasUsed(world);
  expectAnswerPrinted(world, printed, expectTwoRequests(world.api.calls));
  expectUsagePrinted(printed, world.api.calls);
}

/**
 * Runs the script, and judges it. Each run costs a process, so a script that has done all that the
 * step asks is not run for a second check. Any other is, so that the failure has its own timeline.
 */
async function judgeScript(world: World, judge: (run: ScriptRun) => void): Promise<ScriptRun> {
  let ownRun: ScriptRun | undefined;
  const finished = await world.once("a finished script", async () => {
    ownRun = await runHelloAgent(world);
    try {
      expectWholeRun(world, ownRun);
      return ownRun;
    } catch (error) {
      if (error instanceof CheckFailure) return undefined;
      throw error;
    }
  });
  if (finished) return finished;
  const run = ownRun ?? (await runHelloAgent(world));
  judge(run);
  return run;
}

export const agentAnswers: Check = {
  id: "agent-answers",
  title: "the script runs an agent, and prints its answer",
  unmarked: true,
  hints: [
    "Make an Agent with a name and instructions. Then await run(agent, question).",
    "Print the result's finalOutput with console.log, and delete the line that throws the TODO.",
  ],
  async run(world) {
    await judgeScript(world, ({ printed }) => {
      const { calls } = world.api;
      const answer = calls.map(answerOf).findLast((text) => text !== undefined);
      if (answer !== undefined) return expectAnswerPrinted(world, printed, answer);
      throw new CheckFailure({
        expected: "The script asks an agent a question, and the model answers.",
        happened:
          calls.length === 0 ? "It made no model request." : "It ended before the model answered.",
        file,
        advice: "Is run() called, and awaited, when the file is run?",
      });
    });
  },
};

export const helloAgent: Check = {
  id: "hello-agent",
  title: "the script prints the answer and the usage of a two-request run",
  hints: [
    "Press Run, or run `pnpm lab run 1`, to see what the script prints. Does the answer come from the status page?",
    "Add `tools: [getServiceStatus]` to your agent, and ask a question that names one service.",
    "Print result.finalOutput, then result.state.usage.inputTokens.",
  ],
  async run(world) {
    const { namesService } = await judgeScript(world, (run) => expectWholeRun(world, run));
    if (namesService) return;
    noteUnchecked(
      world,
      "whether the question asks about one of the three services.",
      "See what a real model makes of it with `pnpm lab run 1 --local`.",
    );
  },
};
