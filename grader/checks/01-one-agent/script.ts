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
  });
}

// One check, because each run of the script costs a process.
export const helloAgent: Check = {
  id: "hello-agent",
  title: "the script prints the answer and the usage of a two-request run",
  hints: [
    "`pnpm lab run 1` runs the script and shows what it prints.",
    "Make an Agent with a name, instructions and your tool. Then await run(agent, question), with a question that names one service.",
    "Print result.finalOutput, then result.state.usage or its inputTokens.",
  ],
  async run(world) {
    const questions = cueAnyQuestion(world);
    const { stdout, stderr, exitCode } = await world.runScript(file);
    const printed = `${stdout}\n${stderr}`.trim();
    if (exitCode !== 0) {
      throw new CheckFailure({
        expected: "The script runs to its end.",
        happened: `It exited with code ${exitCode}.`,
        file,
      });
    }
    expectToolWasUsed(world);
    const answer = expectTwoRequests(world.api.calls);
    if (!repeatsAnswer(printed, answer)) {
      throw new CheckFailure({
        expected: `The script prints the model's answer: ${show(answer)}.`,
        happened: printed ? `It printed ${show(printed)}.` : "It printed nothing.",
        file,
        advice: world.api.calls[0]?.body.stream
          ? AWAIT_THE_STREAM
          : "run() prints nothing by itself. The answer is a field of its result.",
      });
    }
    expectUsagePrinted(printed, world.api.calls);
    if (questions.some(serviceIn)) return;
    noteUnchecked(
      world,
      "whether the question asks about one of the three services.",
      "See what a real model makes of it with `pnpm lab run 1 --live`.",
    );
  },
};
