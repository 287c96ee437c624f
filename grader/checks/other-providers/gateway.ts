import type { Runner } from "@openai/agents";
import type * as OtherProviders from "../../course/labs/other-providers.ts";
import { otherProvidersLab } from "../../course/labs/other-providers.ts";
import {
  CheckFailure,
  type ModelCall,
  OPENAI_BASE_URL,
  plural,
  show,
  type World,
} from "../../toolbox/index.ts";
import { cueWillingModel } from "./model.ts";

export const GATEWAY_FILE = "extras/other-providers/gateway.ts";

/** Stands the fake at one more address, which has a key and a willing model of its own. */
export function openGateway(world: World): OtherProviders.Gateway {
  const baseURL = `https://gateway-${world.random.hex(4)}.example.com/v1`;
  cueWillingModel(world);
  world.handlers.push(...world.api.handlers(baseURL));
  return { baseURL, apiKey: `gw-${world.random.hex(12)}`, model: `llama-${world.random.hex(4)}` };
}

export async function runnerFor(world: World, gateway: OtherProviders.Gateway): Promise<Runner> {
  const make = await world.load(otherProvidersLab, "gatewayRunner");
  const runner = make({ ...gateway });
  if (typeof runner?.run === "function") return runner;
  throw new CheckFailure({
    expected: "gatewayRunner returns a Runner.",
    happened: `It returned ${show(runner)}.`,
    file: GATEWAY_FILE,
  });
}

export function expectSentTo(
  gateway: OtherProviders.Gateway,
  calls: ModelCall[],
  file = GATEWAY_FILE,
): void {
  const url = `${gateway.baseURL}/chat/completions`;
  for (const call of calls) {
    const problem =
      (call.url !== url && `went to ${call.url}`) ||
      (call.apiKey !== gateway.apiKey && "had another key") ||
      (call.body.model !== gateway.model && `asked for the model ${show(call.body.model)}`);
    if (!problem) continue;
    throw new CheckFailure({
      expected: `Each request goes to ${url}, with that gateway's key and its model, ${gateway.model}.`,
      happened: `One ${problem}.`,
      file,
      advice:
        "The URL, the key, the API and the model are four settings. Is each one the gateway's?",
      mark: { call, note: problem },
      hints: [
        "A request did not use this gateway's settings. The message above says which one.",
        "For each gateway, make a new OpenAIProvider with its baseURL, its apiKey and `useResponses: false`. Name its model on the Runner, and in any request of your own.",
      ],
    });
  }
}

/** The world's trace log stands where the default exporter would, so it holds what that would send. */
export function expectNothingForOpenAI(world: World, file: string): void {
  const request = world.api.requests.find(({ url }) => url.startsWith(OPENAI_BASE_URL));
  const { spans, started } = world.traces;
  if (!request && spans.length + started.length === 0) return;
  throw new CheckFailure({
    expected: "Nothing goes to api.openai.com, traces included.",
    happened: request
      ? `There was a request to ${request.url}.`
      : `${plural(started.length, "trace")} and ${plural(spans.length, "span")} reached the process's trace processors. The default one posts them to ${OPENAI_BASE_URL}/traces/ingest.`,
    file,
    advice:
      request && !request.url.includes("/traces")
        ? "Does a client lack the gateway's URL, or does your code fall back on OpenAI when the gateway fails?"
        : "Tracing does not follow the provider. Which Runner setting turns it off for its runs?",
    hints:
      request && !request.url.includes("/traces")
        ? [
            "This is a request of your code's, and not a trace.",
            "Give every client the gateway's baseURL, and remove any fallback to OpenAI.",
          ]
        : [
            "Model requests are not all that the SDK sends. Where do step 5's traces go?",
            "Set tracingDisabled on the Runner. Leaving out sensitive data still sends the trace.",
          ],
  });
}
