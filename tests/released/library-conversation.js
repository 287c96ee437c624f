import OpenAI from "openai";

/** The requests from which the library's samples were made. It gives the last reply's text. */
export async function converse(baseURL) {
  const { responses } = new OpenAI({ baseURL, apiKey: "any" });
  const parameters = { type: "object", properties: { to: { type: "string" } } };
  const input = [{ role: "user", content: "Flights to Lisbon?" }];
  const tools = [{ type: "function", name: "search", parameters }];
  const request = { model: "gpt-5.6-luna", instructions: "Sell flights.", tools, input };
  const { output } = await responses.create(request);
  const result = { type: "function_call_output", call_id: output.at(-1).call_id, output: "TP456" };
  input.push(...output, result);
  return (await responses.stream(request).finalResponse()).output_text;
}
