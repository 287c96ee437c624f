import type { Expected, ExpectedCall, ToolCall, Transcript } from "./types";

/** The tools that change something. A needless lookup is harmless, and a needless action is not. */
const ACTIONS = ["change_plan"];

/** Digits, perhaps with commas between thousands and with decimals: 7, 37.5 or 1,200.00. */
const NUMBER = /\d+(?:,\d{3}(?!\d))*(?:\.\d+)?/g;

/** Whether the run did what the case expects, and took no other action. */
export function actsRightly({ calls, reply }: Transcript, expected: Expected): boolean {
  const actions = calls.filter((call) => ACTIONS.includes(call.tool));
  if (expected === "ask") return actions.length === 0 && reply.includes("?");

  const isExpected = (call: ToolCall): boolean => matches(call, expected);
  return calls.some(isExpected) && actions.every(isExpected);
}

/** Whether there is a reply, which invents no number and uses the last tool's result. */
export function isGrounded({ message, calls, reply }: Transcript): boolean {
  if (reply.trim() === "") return false;

  const stated = numbersIn(reply);
  const known = [message, ...calls.map((call) => call.output)].flatMap(numbersIn);
  if (!stated.every((number) => known.includes(number))) return false;

  // Without this rule, "I cannot say" would be a perfect answer to everything.
  const found = numbersIn(calls.at(-1)?.output ?? "");
  return found.length === 0 || found.some((number) => stated.includes(number));
}

function matches(call: ToolCall, { tool, args }: ExpectedCall): boolean {
  return (
    call.tool === tool && Object.entries(args).every(([name, value]) => call.args[name] === value)
  );
}

/** As values, so that "1,200" equals "1200.00", and 4 is not found in 49. */
function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((digits) => Number(digits.replaceAll(",", "")));
}
