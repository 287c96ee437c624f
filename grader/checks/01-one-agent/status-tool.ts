import {
  type Check,
  CheckFailure,
  describeFields,
  describeOutput,
  type FieldValues,
  holds,
  isFreeText,
  noteUnchecked,
  offersExactly,
  oneAgentStep,
  rendezvous,
  SERVICE_STATUSES,
  SERVICES,
  type Service,
  type StringField,
  show,
  skippingPauses,
  stringFields,
  ToolProbe,
  type ToolUse,
  type World,
} from "../../toolbox/index.ts";
import { readFailureText, statusWordsIn } from "./status-claims.ts";

const file = "01-one-agent/status-tool.ts";
const FOURTH_SERVICE = "billing";

const FETCH_HINTS: Check["hints"] = [
  "execute's first argument holds what the model wrote, such as `input.service`.",
  "Put that into https://status.example.com/api/<service>.json, and await fetch(), once in each call.",
];

function openTool(world: World): Promise<ToolProbe> {
  return ToolProbe.open(world, oneAgentStep, "getServiceStatus", "get_service_status");
}

/** Asks about one service, and gives the pages that the tool fetched on the way. */
async function askAbout(
  world: World,
  probe: ToolProbe,
  service: Service,
  fields?: FieldValues,
): Promise<ToolUse & { pages: string[] }> {
  const before = world.statusPage.requests.length;
  const use = await probe.ask(`What is the status of the ${service} service?`, {
    values: [service],
    fields,
  });
  return { ...use, pages: [...new Set(world.statusPage.requests.slice(before))] };
}

function expectPageFetched(service: Service, use: ToolUse & { pages: string[] }): void {
  if (use.pages.length === 1 && use.pages[0] === service) return;
  const fetched = use.pages.map((page) => `${page}.json`).join(" and ") || "no status page";
  throw new CheckFailure({
    expected: `Called with ${use.arguments}, the tool fetches https://status.example.com/api/${service}.json and no other page.`,
    happened: `It fetched ${fetched}. ${describeOutput(use)}`,
    file,
    advice: "Build the URL from the argument that execute is given, and fetch it on every call.",
    cause: use.error,
    hints: FETCH_HINTS,
  });
}

function offersTheServices(field: StringField): boolean {
  if (!field.pattern) return offersExactly(field, SERVICES);
  const pattern = new RegExp(field.pattern);
  const strangers = ["billing", "api2", "my-webhooks"];
  return SERVICES.every((name) => pattern.test(name)) && !strangers.some((s) => pattern.test(s));
}

export const hasDescription: Check = {
  id: "tool-description",
  about: { option: "description" },
  title: "the tool has its name and a description",
  hints: [
    "The model never sees your code. What does it have to go on when it picks a tool?",
    "Give tool() a `description`: one sentence on what the tool finds out, and about what.",
  ],
  async run(world) {
    const { tool } = await openTool(world);
    if (/\p{L}/u.test(tool.description ?? "")) return;
    throw new CheckFailure({
      expected: "get_service_status has a description that tells the model when to use it.",
      happened: `Its description is ${show(tool.description)}.`,
      file,
      advice: "A description is prompt text: it is sent with every request.",
    });
  },
};

export const offersServices: Check = {
  id: "three-services",
  about: { option: "parameters" },
  title: "the tool offers just the three services",
  hints: [
    "The `parameters` schema is sent to the model, and is all that limits what it may write.",
    "z.string() allows any text. Zod has a type for one value out of a fixed list.",
    "Give z.object() one field, a z.enum() of the three names.",
  ],
  async run(world) {
    const probe = await openTool(world);
    const fields = stringFields({ ...probe.tool.parameters });

    if (!fields.some(offersTheServices)) {
      throw new CheckFailure({
        expected: `One parameter offers exactly ${SERVICES.join(", ")}.`,
        happened: `The model is offered ${describeFields(fields)}.`,
        file,
        advice: "Put the list in the schema, where the model can read it and the SDK enforces it.",
      });
    }
    for (const { path } of probe.fields.filter(isFreeText)) {
      const use = await askAbout(world, probe, "api", { [path]: FOURTH_SERVICE });
      if (!use.pages.includes(FOURTH_SERVICE)) continue;
      throw new CheckFailure({
        expected: `The model can ask only about ${SERVICES.join(", ")}.`,
        happened: `Called with ${use.arguments}, the tool fetched ${FOURTH_SERVICE}.json.`,
        file,
        advice: `The list is in the schema, but ${path} takes any text and reaches the URL. Does the tool need it?`,
        hints: [
          "Your enum is right. Another parameter takes any text, and gets into the URL.",
          "Remove that parameter, and build the URL from the enum's value alone.",
        ],
      });
    }
  },
};

export const fetchesPage: Check = {
  id: "fetches-page",
  title: "the tool fetches the page of the service asked for",
  hints: FETCH_HINTS,
  async run(world) {
    const probe = await openTool(world);
    for (const service of SERVICES) {
      expectPageFetched(service, await askAbout(world, probe, service));
    }
  },
};

async function expectOwnStatusAtOnce(world: World, probe: ToolProbe): Promise<void> {
  const { statuses } = world.statusPage;
  Object.assign(statuses, { api: "degraded", dashboard: "outage", webhooks: "operational" });
  world.api.beforeReply = rendezvous(SERVICES.length);
  await Promise.all(
    SERVICES.map(async (service) => {
      const use = await askAbout(world, probe, service);
      if (holds(use.output, statuses[service])) return;
      throw new CheckFailure({
        expected: `Of three calls at once, the one for ${service} passes on its own status, "${statuses[service]}".`,
        happened: describeOutput(use),
        file,
        advice: "Do calls share anything, such as a request that is under way?",
        cause: use.error,
        hints: [
          "One call at a time works. Here a second call starts while the first waits for its page.",
          "Declare every variable inside execute, so that each call has its own.",
        ],
      });
    }),
  );
}

/** In JSON, a promise and a Response are both `{}`. */
function unreadBody(service: string, status: string, happened: string): CheckFailure {
  return new CheckFailure({
    expected: `The page of ${service} now says "${status}", and the tool passes that word on.`,
    happened,
    file,
    advice:
      "That looks like a promise or a Response, and not the page's JSON. Is an await missing?",
    hints: [
      "response.json() gives a promise. The SDK waits for one that you return, but not for one inside an object or a string.",
      "Write `const page = await response.json()`, and build the result from `page`.",
    ],
  });
}

export const passesStatusOn: Check = {
  id: "current-status",
  title: "the model is told the status that the page has now",
  hints: [
    "Whatever execute returns is what the model reads. An object is sent as JSON.",
    "A Response is not its body: await response.json(), and return what it gives you.",
  ],
  async run(world) {
    const probe = await openTool(world);
    for (const service of SERVICES) {
      const told = new Map<string, string>();
      const statuses = world.random.shuffle(SERVICE_STATUSES);
      // Round to the first again, so that each status is followed by another.
      for (const status of [...statuses, ...statuses.slice(0, 1)]) {
        world.statusPage.statuses[service] = status;
        const use = await askAbout(world, probe, service);
        const isRepeat = (told.get(use.output) ?? status) !== status;
        if (told.size === 0) expectPageFetched(service, use);
        told.set(use.output, status);
        if (holds(use.output, status) && !isRepeat) continue;
        if (use.pages.length > 0 && /:\s*\{\}|\[object Promise\]/.test(use.output)) {
          throw unreadBody(service, status, describeOutput(use));
        }
        throw new CheckFailure({
          expected: `The page of ${service} now says "${status}", and the tool passes that word on.`,
          happened: `${describeOutput(use)}${isRepeat ? " It said the same before the status changed." : ""}`,
          file,
          advice:
            use.pages.length === 0
              ? "The page was not fetched this time. Is an earlier answer being kept?"
              : isRepeat && statusWordsIn(use.output).length === 1
                ? "The page was fetched, yet the answer is that of an earlier status. Is an answer being kept, or do two statuses get one word?"
                : "Return the `status` from the page's JSON body, in the page's own word.",
          cause: use.error,
          hints:
            use.pages.length === 0
              ? [
                  "A status can change at any moment, and your tool answered without looking.",
                  "Remove the cache, and fetch the page in every call.",
                ]
              : undefined,
        });
      }
    }
    await expectOwnStatusAtOnce(world, probe);
  },
};

function leak(use: ToolUse, what: string, hints?: Check["hints"]): CheckFailure {
  return new CheckFailure({
    expected:
      "After an HTTP 500, the model gets neither the body's message nor a status for the service.",
    happened: `It was given ${what}: ${show(use.output)}.`,
    file,
    advice:
      "When the status page fails, the service's health is unknown. Does your code notice, and say no more than that?",
    mark: use.carriedBy && { call: use.carriedBy, note: "carries the tool's output" },
    hints,
  });
}

export const survivesHttp500: Check = {
  id: "http-500",
  title: "nothing from an HTTP 500 reaches the model",
  hints: [
    "fetch() rejects only when no response comes. An HTTP 500 is a response.",
    "Look at response.ok before you read the body.",
    "When it is false, return a sentence of your own that names no status.",
  ],
  async run(world) {
    const clock = world.clock();
    const probe = await openTool(world);
    const failures: ToolUse[] = [];
    const askDuringFailure = async (service: Service, fields?: FieldValues): Promise<void> => {
      world.statusPage.faults.add("status-500");
      const use = await skippingPauses(clock, askAbout(world, probe, service, fields));
      if (holds(use.output, world.statusPage.errorMessage))
        throw leak(use, "the failed response's message");
      // Code that gives a failing page a rest has passed nothing on.
      if (failures.length === 0) expectPageFetched(service, use);
      failures.push(use);
      world.statusPage.faults.clear();
    };

    await askDuringFailure(world.random.pick(SERVICES));
    // Each status takes a turn in the body and as the last one known, so that any echo of it shows.
    for (const [index, service] of SERVICES.entries()) {
      const status = SERVICE_STATUSES[index] ?? "operational";
      world.statusPage.statuses[service] = status;
      world.statusPage.staleStatus = status;
      await askAbout(world, probe, service);
      await askDuringFailure(service);
    }
    for (const fields of probe.variants) await askDuringFailure("api", fields);

    const telling = failures.filter(({ output }) => statusWordsIn(output).length > 0);
    const wordings = new Set(telling.map(({ output }) => statusWordsIn(output).join()));
    const [use] = telling;
    if (!use) return;
    const word = `the word "${statusWordsIn(use.output)[0]}"`;
    if (wordings.size > 1) throw leak(use, `${word}, from the failed response or an earlier one`);
    if (readFailureText(use.output) === "wrong")
      throw leak(use, word, [
        "Your tool gives the same answer after every failure, but that answer names a status.",
        "After a failure you do not know the status. Say that it could not be read, without the words operational, degraded or outage.",
      ]);
    noteUnchecked(
      world,
      `whether a model takes ${word} in ${show(use.output)} for the service's status.`,
      "Try `pnpm lab chat --step 1 --fault status-500 --local`, or leave the word out.",
    );
  },
};
