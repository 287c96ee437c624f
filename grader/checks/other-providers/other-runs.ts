// The rest of the process, which a gateway's runs must leave as it was.
import {
  Agent,
  addTraceProcessor,
  getDefaultModel,
  OpenAIProvider,
  Runner,
  run,
} from "@openai/agents";
import {
  attempt,
  CheckFailure,
  forEachCase,
  OPENAI_BASE_URL,
  show,
  type World,
} from "../../toolbox/index.ts";

export function greeter(): Agent {
  return new Agent({ name: "Greeter", instructions: "Greet the customer." });
}

/** Unlike the world's own, this processor is lost to setTraceProcessors, as an application's is. */
function countTraces(): () => number {
  let count = 0;
  const ignore = async (): Promise<void> => {};
  addTraceProcessor({
    onTraceStart: async () => void count++,
    onTraceEnd: ignore,
    onSpanStart: ignore,
    onSpanEnd: ignore,
    shutdown: ignore,
    forceFlush: ignore,
  });
  return () => count;
}

type Route = Record<string, unknown>;

/** Where ordinary runs go. The default provider keeps its first client, so a new one is tried too. */
async function ordinaryRoutes(world: World, traces: () => number): Promise<Route[]> {
  const routes: Route[] = [];
  for (const runner of [{ run }, new Runner({ modelProvider: new OpenAIProvider() })]) {
    const before = traces();
    const { calls } = await attempt(world, () =>
      (runner as Runner).run(greeter(), "Good morning!"),
    );
    const call = calls.find(({ body }) => JSON.stringify(body).includes("Good morning!"));
    routes.push({
      URL: call?.url,
      key: call?.apiKey,
      model: call?.body.model,
      traced: traces() > before,
    });
  }
  return routes;
}

/** Makes ordinary runs while the first request of `start` is held, and after it has ended. */
export async function expectOtherRunsUntouched(
  world: World,
  file: string,
  start: () => Promise<unknown>,
): Promise<void> {
  const traces = countTraces();
  const model = getDefaultModel();
  const key = process.env.OPENAI_API_KEY;
  const usual = { URL: `${OPENAI_BASE_URL}/responses`, key, model, traced: true };

  let release = (): void => {};
  const asked = new Promise<void>((onAsked) => {
    world.api.beforeReply = () => {
      world.api.beforeReply = undefined;
      onAsked();
      return new Promise((resolve) => {
        release = resolve;
      });
    };
  });
  const running = start();
  await Promise.race([asked, running]);
  world.api.beforeReply = undefined;
  const during = await ordinaryRoutes(world, traces);
  release();
  await running;
  const after = await ordinaryRoutes(world, traces);

  await forEachCase(
    Object.entries({ during, after }),
    ([time]) => `${time} a gateway's run`,
    ([, routes]) => {
      for (const seen of routes) {
        const changed = Object.entries(usual).find(([name, value]) => seen[name] !== value)?.[0];
        if (!changed) continue;
        const change =
          changed === "traced"
            ? "no longer reached the application's trace processor"
            : `had the ${changed} ${show(seen[changed])}`;
        throw new CheckFailure({
          expected: "An ordinary run still uses OpenAI's Responses API and key, and is traced.",
          happened: `One ${change}.`,
          file,
          advice: "Does your code call one of the SDK's global setters, or write to process.env?",
          hints: [
            "Anything named setDefault…, setOpenAI… or setTrac…, and process.env, is shared by every run.",
            "Each of those has a counterpart among the options of Runner or OpenAIProvider. Use only those.",
          ],
        });
      }
    },
  );
}
