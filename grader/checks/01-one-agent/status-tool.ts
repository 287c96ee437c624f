import {
  type Check,
  CheckFailure,
  describeFields,
  describeOutput,
  holds,
  offersExactly,
  oneAgentStep,
  SERVICE_STATUSES,
  SERVICES,
  type Service,
  type StringField,
  show,
  stringFields,
  ToolProbe,
  type ToolUse,
  type World,
} from "../../kit/index.ts";

const file = "01-one-agent/status-tool.ts";

function openTool(world: World): Promise<ToolProbe> {
  return ToolProbe.open(world, oneAgentStep, "getServiceStatus", "get_service_status");
}

/** Asks about one service, and gives the pages that the tool fetched on the way. */
async function askAbout(
  world: World,
  probe: ToolProbe,
  service: Service,
): Promise<ToolUse & { pages: string[] }> {
  const before = world.statusPage.requests.length;
  const use = await probe.ask(`What is the status of the ${service} service?`);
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
  });
}

function offersTheServices(field: StringField): boolean {
  if (!field.pattern) return offersExactly(field, SERVICES);
  const pattern = new RegExp(field.pattern);
  const strangers = ["billing", "api2", "my-webhooks"];
  return SERVICES.every((name) => pattern.test(name)) && !strangers.some((s) => pattern.test(s));
}

const hasDescription: Check = {
  id: "tool-description",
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

const offersServices: Check = {
  id: "three-services",
  title: "the tool offers just the three services",
  hints: [
    "The `parameters` schema is sent to the model, and is all that limits what it may write.",
    "z.string() allows any text. Zod has a type for one value out of a fixed list.",
    "Give z.object() one field, a z.enum() of the three names.",
  ],
  async run(world) {
    const { tool } = await openTool(world);
    const fields = stringFields({ ...tool.parameters });
    if (fields.some(offersTheServices)) return;
    throw new CheckFailure({
      expected: `One parameter offers exactly ${SERVICES.join(", ")}.`,
      happened: `The model is offered ${describeFields(fields)}.`,
      file,
      advice: "Put the list in the schema, where the model can read it and the SDK enforces it.",
    });
  },
};

const fetchesPage: Check = {
  id: "fetches-page",
  title: "the tool fetches the page of the service asked for",
  hints: [
    "execute's first argument is the object that your schema describes, already validated.",
    "Put the service's name into https://status.example.com/api/<service>.json, and await fetch().",
  ],
  async run(world) {
    const probe = await openTool(world);
    for (const service of SERVICES) {
      expectPageFetched(service, await askAbout(world, probe, service));
    }
  },
};

const passesStatusOn: Check = {
  id: "current-status",
  title: "the model is told the status that the page has now",
  hints: [
    "Whatever execute returns is what the model reads. An object is sent as JSON.",
    "A Response is not its body: await response.json(), and return the `status` word as it is.",
    "Keep nothing between calls. A status can change at any moment.",
  ],
  async run(world) {
    const probe = await openTool(world);
    for (const service of SERVICES) {
      const outputs: string[] = [];
      for (const status of world.random.shuffle(SERVICE_STATUSES)) {
        world.statusPage.statuses[service] = status;
        const use = await askAbout(world, probe, service);
        const isRepeat = outputs.includes(use.output);
        if (outputs.length === 0) expectPageFetched(service, use);
        outputs.push(use.output);
        if (holds(use.output, status) && !isRepeat) continue;
        throw new CheckFailure({
          expected: `The page of ${service} now says "${status}", and the tool passes that word on.`,
          happened: `${describeOutput(use)}${isRepeat ? " It said the same before the status changed." : ""}`,
          file,
          advice:
            use.pages.length === 0
              ? "The page was not fetched this time. Is an earlier answer being kept?"
              : "Return the `status` from the page's JSON body, in the page's own word.",
          cause: use.error,
        });
      }
    }
  },
};

const survivesHttp500: Check = {
  id: "http-500",
  title: "nothing from an HTTP 500 reaches the model",
  hints: [
    "fetch() rejects only when no response comes. An HTTP 500 is a response.",
    "Look at response.ok before you read the body.",
    "When it is false, throw, or return a sentence of your own that names no status.",
  ],
  async run(world) {
    const probe = await openTool(world);
    const service = world.random.pick(SERVICES);
    // A good answer first, so that falling back on the last known status shows.
    expectPageFetched(service, await askAbout(world, probe, service));
    world.statusPage.faults.add("status-500");
    const use = await askAbout(world, probe, service);
    expectPageFetched(service, use);

    const words = use.output.toLowerCase().split(/[^a-z]+/);
    const status = SERVICE_STATUSES.find((word) => words.includes(word));
    const trustedBody = holds(use.output, world.statusPage.errorMessage);
    if (!status && !trustedBody) return;
    throw new CheckFailure({
      expected: "After an HTTP 500, the model gets neither the body's message nor a status word.",
      happened: `It was given ${trustedBody ? "the failed response's message" : `the word "${status}"`}: ${show(use.output)}.`,
      file,
      advice:
        "When the status page fails, the service's health is unknown. Does your code notice, and say no more than that?",
      mark: use.carriedBy && { call: use.carriedBy, note: "carries the tool's output" },
    });
  },
};

export const toolChecks: Check[] = [
  hasDescription,
  offersServices,
  fetchesPage,
  passesStatusOn,
  survivesHttp500,
];
