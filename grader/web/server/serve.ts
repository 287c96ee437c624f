import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type * as Ws from "ws";
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { currentCourse, type Step, shortName } from "../../course/course.ts";
import { stageName } from "../../course/stages.ts";
import { messageOf } from "../../errors.ts";
import { digestOf } from "../../files.ts";
import { solutionsRoot } from "../../paths.ts";
import { requirePackage } from "../../require-package.ts";
import { DEFAULT_SEED, type Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { RealModel } from "../../services/live/real-model.ts";
import { Playground } from "../../services/playground/playground.ts";
import { startSession } from "../../services/watch/run-session.ts";
import { bundleOf } from "../bundle.ts";
import { documentOf } from "../document.ts";
import { MAX_FILE_CHARS } from "../limits.ts";
import type { PageSetup } from "../protocol.ts";
import { newToken, refusalOf } from "./access.ts";
import { listen } from "./address.ts";
import { Drafts } from "./drafts.ts";
import { handlersFor } from "./handlers.ts";
import { openInBrowser } from "./outside.ts";
import { Pages } from "./pages.ts";
import { PracticeBenches } from "./practice-bench.ts";
import { codespaceUrl } from "./public-url.ts";

/** As JSON, one character can take six bytes. */
const MAX_MESSAGE_BYTES = 7 * MAX_FILE_CHARS;
const HEADERS = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "no-referrer",
};

export interface WebOptions {
  module: LearnerModule;
  step?: Step;
  stage?: number;
  /** The folder of the author's lab, when the module is a copy of its solution. */
  labDir?: string;
  opensPlayground?: boolean;
  port?: number;
  /** Where a proxy or a tunnel shows the server. */
  publicUrl?: URL;
  open: boolean;
  poll: boolean;
  /** The id of the drill to open at, or "exam". */
  practice?: string;
  live?: RealModel;
}

/** Serves one page, and the WebSocket that it then does everything through, until told to stop. */
export async function serveWorkbook(grader: Grader, options: WebOptions): Promise<void> {
  const { module, step, stage, poll, live, labDir } = options;
  const bundle = await bundleOf("workbook");
  const session = await startSession(grader, { module, step, poll });
  const pages = new Pages();
  const playground = new Playground({
    grader,
    module,
    model: live,
    onChange: (state) => pages.drawPlayground(state),
  });
  const drafts = new Drafts();
  const benches = new PracticeBenches({
    grader,
    live,
    poll,
    standings: () => session.state.standings,
  });
  const server = createServer();
  const { WebSocketServer } = requirePackage<typeof Ws>("ws");
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  try {
    const { port, token } = await listen(server, options.port);
    const publicUrl = options.publicUrl ?? codespaceUrl(port);
    const access = { token, publicUrl };
    const place = `?token=${token}${options.practice ? `&practice=${options.practice}` : ""}${step ? `#/step/${stage ? stageName(step, stage) : shortName(step)}${options.opensPlayground ? "/playground" : ""}` : ""}`;
    // Other users can read a browser's command line, so that gets a code which works once.
    let code = newToken();
    server.on("request", async (request: IncomingMessage, response: ServerResponse) => {
      const reply = (status: number, type: string, body: string, more = {}): unknown =>
        response
          .writeHead(status, { ...HEADERS, "content-type": `text/${type}; charset=utf-8`, ...more })
          .end(body);
      if (!refusalOf(request, { token: code, publicUrl }, "code")) {
        code = newToken();
        return reply(302, "plain", "", { location: place });
      }
      const refusal = refusalOf(request, access);
      if (refusal) return reply(403, "plain", refusal);
      const [path] = (request.url ?? "").split("?");
      const isPage = path === "/" || path === publicUrl?.pathname;
      // A page whose socket does not open asks whether it is refused.
      if (isPage && request.method === "POST") return reply(204, "plain", "");
      if (!isPage || request.method !== "GET")
        return reply(404, "plain", "There is only one page.");
      try {
        const setup = { ...setupOf(options, port), ...(await benches.of(request))?.setup };
        return reply(200, "html", [...documentOf(bundle, [setup], "'self'")].join(""));
      } catch (error) {
        return reply(404, "plain", messageOf(error));
      }
    });
    server.on("upgrade", async (request: IncomingMessage, socket: Duplex, head: Buffer) => {
      socket.on("error", () => {});
      if (refusalOf(request, access))
        return void socket.end("HTTP/1.1 403 Forbidden\r\nconnection: close\r\n\r\n");
      const bench = await benches.of(request)?.catch(() => null);
      if (bench === null)
        return void socket.end("HTTP/1.1 404 Not Found\r\nconnection: close\r\n\r\n");
      sockets.handleUpgrade(request, socket, head, (page) => {
        if (bench) return bench.join(page);
        pages.join(page, handlersFor(page, { session, playground, drafts, labDir }));
        page.on("close", () => drafts.release(page));
      });
    });

    live?.announce();
    const local = `http://127.0.0.1:${port}/`;
    console.log(`The workbook is at ${publicUrl ?? local}${place}`);
    if (publicUrl) console.log(`On this machine it is at ${local}${place}`);
    console.log("Ctrl-C stops it.");
    if (options.open) void openInBrowser(`${publicUrl ?? local}?code=${code}`);
    pages.draw(session.state);
    await session.showIn(pages);
  } finally {
    for (const page of sockets.clients) page.terminate();
    server.close().closeAllConnections();
    await Promise.all([playground.close(), session.close(), benches.close()]);
  }
}

function setupOf({ module, live, publicUrl, labDir }: WebOptions, port: number): PageSetup {
  return {
    project: digestOf(module.root),
    label: module.label,
    restartCommand: [
      `pnpm lab web --port ${port}`,
      ...(labDir ? [`--lab "${labDir}"`] : []),
      ...(publicUrl ? [`--public-url ${publicUrl}`] : []),
      ...(live?.isLocal ? ["--local"] : []),
    ].join(" "),
    hasSolutions: solutionsRoot() !== undefined,
    isLive: Boolean(live),
    isLocal: live?.isLocal,
    labs: currentCourse().labs,
    assigned: currentCourse().assigned,
    customers: generateCustomers(DEFAULT_SEED),
  };
}
