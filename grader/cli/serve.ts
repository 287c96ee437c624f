import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Command } from "commander";
import { MODEL_FAULTS } from "../../fixtures/acme/brain/faults.ts";
import { API_FAULTS, type ApiFault } from "../../fixtures/acme/faults.ts";
import { withStatusPage } from "../../fixtures/acme/with-status-page.ts";
import type { Cue } from "../../fixtures/openai/cues/cue.ts";
import type { RunningServer } from "../../fixtures/openai/http/server.ts";
import type { Decision } from "../../fixtures/openai/model.ts";
import type { Exchange } from "../../fixtures/openai/request-log.ts";
import type { Model } from "../../fixtures/openai/turn.ts";
import { plural, shorten } from "../../fixtures/text.ts";
import { messageOf, UsageError } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { callerDir } from "../paths.ts";
import { hang, indent } from "../report/text.ts";
import { DOCS_STORE_ID } from "../services/live/flags.ts";
import { addFaultOption } from "./fault-option.ts";
import { localOption } from "./live-options.ts";
import { wholeNumber } from "./options.ts";

const DEFAULT_PORT = 8787;
const MAX_PORT = 65_535;
const DEFAULT_SEED = 1;
const MAX_LINE_LENGTH = 240;

interface ServeOptions {
  port: number;
  seed?: number;
  fault?: ApiFault[];
  script?: string;
  local?: true | string;
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("serve the fake OpenAI API on this machine, to any client")
    .option("--port <n>", "0 picks a free one", wholeNumber(0, MAX_PORT), DEFAULT_PORT)
    .option("--script <file>", "answer from these cues (YAML or JSON), and not as Acme's model")
    .option("--seed <n>", "give the same ids on every run (default: new ids)", wholeNumber(0))
    .addOption(localOption("let a model on this machine answer what no cue does"));
  addFaultOption(command, API_FAULTS).action(serve);
}

async function serve(options: ServeOptions): Promise<void> {
  const { port, seed, fault: faults = [], script, local } = options;
  const fault = faults.find((name) => name in MODEL_FAULTS);
  if (fault && (local || script !== undefined)) {
    const flag = local ? "--local" : "--script";
    throw new UsageError(`${fault} is a fault of Acme's model, which ${flag} replaces.`);
  }
  const cues = script === undefined ? undefined : await cuesIn(script);
  const real = local ? await localModel(local) : undefined;
  const signal = interruptSignal();
  const [{ AcmeApi }, { startServer }, { FakeStatusPage }, { readProductDocs }] = await Promise.all(
    [
      import("../../fixtures/acme/acme-api.ts"),
      import("../../fixtures/openai/http/server.ts"),
      import("../../fixtures/acme/fake-status-page.ts"),
      import("../../fixtures/acme/product-docs.ts"),
    ],
  );
  // A client's stored conversation may outlive this server, and must not meet a call id twice.
  const idSalt = seed === undefined ? randomUUID() : "";
  const api = new AcmeApi({ seed: seed ?? DEFAULT_SEED, idSalt, logLimit: 0, cues });
  if (cues || real) api.fallback = real?.model;
  api.addVectorStore(readProductDocs(), DOCS_STORE_ID);
  for (const fault of faults) api.faults.add(fault);
  api.afterReply = (exchange) => console.log(logLine(exchange));

  const statusPage = new FakeStatusPage(seed ?? DEFAULT_SEED);
  const server = await startServer(withStatusPage(api, statusPage), { port }).catch((error) => {
    throw explainListenError(error, port);
  });
  if (cues) console.log(`Answering from ${plural(cues.length, "cue")} in ${script}.`);
  if (real) console.log(real.about);
  console.log(banner(server, faults));
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
}

async function localModel(given: true | string): Promise<{ model: Model; about: string }> {
  const [{ localServer }, { describeServer }, { chatModel }] = await Promise.all([
    import("../services/live/server/local.ts"),
    import("../services/live/server/model-server.ts"),
    import("../services/live/chat-model/chat-model.ts"),
  ]);
  const server = await localServer(given);
  const decide = chatModel(server);
  const print = (text: string): void => console.log(hang("  ! ", printable(text)));
  return {
    about: `A local model answers.\n${indent(2, describeServer(server).join("\n"))}\n`,
    async model(request): Promise<Decision> {
      try {
        const decision = await decide(request);
        for (const { text } of decision.notes ?? []) print(text);
        return decision;
      } catch (error) {
        // A stream has its line in the log as soon as it starts.
        if (request.write && !request.signal.aborted) print(messageOf(error));
        throw error;
      }
    },
  };
}

async function cuesIn(script: string): Promise<Cue[]> {
  const [{ readScript }, { asUsageError }] = await Promise.all([
    import("../../fixtures/openai/cues/script.ts"),
    import("../data-files.ts"),
  ]);
  return asUsageError(() => readScript(resolve(callerDir(), script)));
}

function explainListenError(error: NodeJS.ErrnoException, port: number): Error {
  const cure = "Choose another, or let the system pick one: pnpm lab serve --port 0";
  if (error.code === "EADDRINUSE")
    return new UsageError(`Port ${port} is already in use.\n${cure}`);
  if (error.code === "EACCES") return new UsageError(`You may not open port ${port}.\n${cure}`);
  return error;
}

function banner({ baseUrl, origin }: RunningServer, faults: ApiFault[]): string {
  return [
    `The fake OpenAI API is at ${baseUrl}`,
    "Any key and any model name work. Give your client these settings:",
    "",
    `  OPENAI_BASE_URL=${baseUrl}`,
    "  OPENAI_API_KEY=anything",
    "  OPENAI_AGENTS_DISABLE_TRACING=1",
    `  DOCS_VECTOR_STORE_ID=${DOCS_STORE_ID}`,
    "",
    "Without the third, the Agents SDK sends your traces to OpenAI, whatever the base URL.",
    `Status page: ${origin}/api/webhooks.json (also api, dashboard)`,
    ...faults.map((fault) => hang("Fault: ", API_FAULTS[fault])),
    "Press Ctrl-C to stop.",
    "",
  ].join("\n");
}

/** Reasons and errors quote the request or the model, which must not steer the terminal. */
function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/\p{Cc}+/gu, " ");
}

function logLine({ method, url, status, call, refusal }: Exchange): string {
  const why =
    refusal?.message ??
    call?.decision?.reason ??
    (call?.outcome === "pending" ? "still writing" : call?.outcome) ??
    "";
  const plain = (refusal?.code === "wrong_cue" ? why.split("\n") : [why]).map((line) =>
    shorten(printable(line), MAX_LINE_LENGTH),
  );
  const path = shorten(new URL(url).pathname, MAX_LINE_LENGTH);
  return `${status} ${method} ${path}  ${plain.join("\n")}`.trimEnd();
}
