import type { SupportDb } from "../../fixtures/acme/support-types.ts";
import { fileOf } from "../course/step.ts";
import { connectToParent, type Peer } from "../protocol/channel.ts";
import { CHECK_LIMIT_MS } from "../protocol/checks.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { findTask, type Site } from "../toolbox/acme/task.ts";
import { watchFileUse } from "./file-use.ts";
import { notCounting, startTimeLimit } from "./limits/watchdog.ts";
import { joinCourse, loadChecks } from "./loader/load-checks.ts";
import { ModuleLoader } from "./loader/module-loader.ts";
import { useModuleSource } from "./loader/module-source.ts";
import { explainError } from "./stacks/explain-error.ts";
import { interceptRequests } from "./world/network.ts";
import { openPool } from "./world/postgres.ts";
import { observeSdk, resetSdk } from "./world/sdk.ts";
import type { HostApi, SubprocessApi } from "./world/subprocess.ts";

const SCRIPT_LIMIT_MS = 12_000;

/** The life of a process that a check starts. Its requests and SupportDb go to the check's world. */
export function serveWorld(current: { view?: ModuleView }): Peer<HostApi> {
  let loader: ModuleLoader;
  let isScriptLoading = false;
  const crash = async (error: unknown): Promise<void> => {
    try {
      await host.crashed(explainError(error, loader.view));
    } finally {
      // A report that fails is an unhandled rejection too, and would come back here for ever.
      process.exit(1);
    }
  };

  const api: SubprocessApi = {
    enter(view: ModuleView, docsStoreId: string) {
      current.view = joinCourse(view);
      loader = new ModuleLoader(view);
      process.env.DOCS_VECTOR_STORE_ID = docsStoreId;
    },
    async runTask(name, input) {
      await loadChecks(loader.view);
      const site: Site = {
        load: (step, name) => loader.exportOf(fileOf(step, name), name),
        db: remoteDb(host),
        postgres: async () => {
          pool ??= notCounting(host.databaseAddress()).then(openPool);
          return pool;
        },
      };
      const liftLimit = limitTo(CHECK_LIMIT_MS);
      try {
        return { result: await findTask(name)(site, input) };
      } catch (error) {
        return { problem: explainError(error, loader.view) };
      } finally {
        liftLimit();
      }
    },
    startScript(path) {
      letGo();
      limitTo(SCRIPT_LIMIT_MS);
      isScriptLoading = true;
      loader.runAsScript(path).then(() => (isScriptLoading = false), crash);
    },
  };
  let pool: ReturnType<typeof openPool> | undefined;
  const { parent: host, letGo } = connectToParent<HostApi>(api);

  useModuleSource(host);
  watchFileUse(() => current.view?.root, { fileUsed: host.fileUsed.asEvent });
  interceptRequests((request) => forward(request, host), host.refused.asEvent);
  observeSdk({
    onToolError: (name, error) => void host.toolThrew(name, explainError(error, loader.view)),
  });
  resetSdk();
  process.on("uncaughtException", crash).on("unhandledRejection", crash);
  process.once("beforeExit", () => {
    const text = "The script ended while it waited for a promise that never settles.";
    if (isScriptLoading) void host.crashed({ text, kind: "timeout" });
  });
  return host;
}

function limitTo(limitMs: number): () => number {
  return startTimeLimit(process.env.WORKBOOK_INSPECT ? undefined : limitMs);
}

async function forward(request: Request, host: Peer<HostApi>): Promise<Response> {
  const { url, method } = request;
  const body = request.body ? await request.arrayBuffer() : null;
  const reply = await host.fetch(url, { method, headers: [...request.headers], body });
  return new Response(reply.body, reply);
}

function remoteDb(host: Peer<HostApi>): SupportDb {
  return {
    listInvoices: (customerId, limit) => host.listInvoices(customerId, limit),
    findInvoice: (customerId, invoiceId) => host.findInvoice(customerId, invoiceId),
    createRefundRequest: (request) => host.createRefundRequest(request),
  };
}
