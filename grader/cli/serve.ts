import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import type { Command } from "commander";
import { API_FAULTS, type ApiFault } from "../../fixtures/acme/faults.ts";
import { withStatusPage } from "../../fixtures/acme/with-status-page.ts";
import type { Exchange } from "../../fixtures/openai/request-log.ts";
import type { RunningServer } from "../../fixtures/openai/server.ts";
import { shorten } from "../../fixtures/text.ts";
import { UsageError } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { hang } from "../report/text.ts";
import { addFaultOption } from "./fault-option.ts";
import { wholeNumber } from "./options.ts";

const DEFAULT_PORT = 8787;
const MAX_PORT = 65_535;
const DEFAULT_SEED = 1;
/** The same on every run, so that it can stay in a .env file. */
const DOCS_STORE_ID = "vs_acme_docs";
const MAX_LINE_LENGTH = 240;

interface ServeOptions {
  port: number;
  seed?: number;
  fault?: ApiFault[];
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("serve the fake OpenAI API on this machine, to any client")
    .option("--port <n>", "0 picks a free one", wholeNumber(0, MAX_PORT), DEFAULT_PORT)
    .option("--seed <n>", "give the same ids on every run (default: new ids)", wholeNumber(0));
  addFaultOption(command, API_FAULTS).action(serve);
}

async function serve({ port, seed, fault: faults = [] }: ServeOptions): Promise<void> {
  const signal = interruptSignal();
  const [{ AcmeApi }, { startServer }, { FakeStatusPage }, { readProductDocs }] = await Promise.all(
    [
      import("../../fixtures/acme/acme-api.ts"),
      import("../../fixtures/openai/server.ts"),
      import("../../fixtures/acme/fake-status-page.ts"),
      import("../../fixtures/acme/product-docs.ts"),
    ],
  );
  // A client's stored conversation may outlive this server, and must not meet a call id twice.
  const idSalt = seed === undefined ? randomUUID() : "";
  const api = new AcmeApi({ seed: seed ?? DEFAULT_SEED, idSalt, logLimit: 0 });
  api.addVectorStore(readProductDocs(), DOCS_STORE_ID);
  for (const fault of faults) api.faults.add(fault);
  api.afterReply = (exchange) => console.log(logLine(exchange));

  const statusPage = new FakeStatusPage(seed ?? DEFAULT_SEED);
  const server = await startServer(withStatusPage(api, statusPage), { port }).catch((error) => {
    throw explainListenError(error, port);
  });
  console.log(banner(server, faults));
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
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

function logLine({ method, url, status, call, refusal }: Exchange): string {
  const why = refusal?.message ?? call?.decision?.reason ?? call?.outcome ?? "";
  // Reasons and errors quote the request, which must not steer the terminal.
  const plain = stripVTControlCharacters(why).replace(/\p{Cc}+/gu, " ");
  const line = `${status} ${method} ${new URL(url).pathname}  ${plain}`.trimEnd();
  return shorten(line, MAX_LINE_LENGTH);
}
