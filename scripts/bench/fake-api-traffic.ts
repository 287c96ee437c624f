export const WHEN = "flights to Lisbon";
export const TOOL = "search_flights";
export const ARGS = { to: "LIS", passengers: 2 };
export const ANSWER = "TP456 is the cheapest, at 89 euros. It leaves at 07:15 and lands at 09:50.";

const INSTRUCTIONS =
  "You are a travel agent. Search before you answer, quote prices in euros, and never book without asking.";
const FLIGHTS = {
  name: TOOL,
  description: "Finds flights to an airport.",
  strict: true,
  parameters: {
    type: "object",
    properties: { to: { type: "string" }, passengers: { type: "integer", minimum: 1 } },
    required: ["to", "passengers"],
    additionalProperties: false,
  },
};

/** The two requests of a run with one tool call. The number makes its message and result new. */
export function conversation(path: string, stream: boolean, number: number): [object, object] {
  const user = { role: "user", content: `Find ${WHEN} for booking ${number}, please.` };
  const call = { name: TOOL, arguments: JSON.stringify(ARGS) };
  const id = `call_${number}`;
  const output = JSON.stringify([{ flight: "TP456", euros: 89, quote: number }]);
  const common = { model: "gpt-4.1", stream };
  if (path === "responses") {
    const base = {
      ...common,
      instructions: INSTRUCTIONS,
      tools: [{ type: "function", ...FLIGHTS }],
    };
    const later = [
      { type: "function_call", call_id: id, ...call },
      { type: "function_call_output", call_id: id, output },
    ];
    return [
      { ...base, input: [user] },
      { ...base, input: [user, ...later] },
    ];
  }
  const base = { ...common, tools: [{ type: "function", function: FLIGHTS }] };
  const opening = [{ role: "system", content: INSTRUCTIONS }, user];
  const later = [
    { role: "assistant", content: null, tool_calls: [{ id, type: "function", function: call }] },
    { role: "tool", tool_call_id: id, content: output },
  ];
  return [
    { ...base, messages: opening },
    { ...base, messages: [...opening, ...later] },
  ];
}
