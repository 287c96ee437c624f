// --live: the API that the shell's variables name.
import { UsageError } from "../../../errors.ts";
import { Endpoint } from "./endpoint.ts";
import {
  chatModelsIn,
  chooseModel,
  dropsTools,
  type ModelServer,
  modelListIn,
  wantedModel,
} from "./model-server.ts";

const DEFAULT_BASE_URL = "https://api.openai.com/v1";
const OPENAI_HOST = /(^|\.)api\.openai\.com$/;
const AZURE_HOST = /\.azure\.(com|us|cn)$/;
const AZURE_DEPLOYMENT = /\/deployments\/([^/]+)$/;

export async function hostedServer(): Promise<ModelServer> {
  const apiKey = readApiKey();
  const billedTo = { organization: readId("OPENAI_ORG_ID"), project: readId("OPENAI_PROJECT_ID") };
  const endpoint = new Endpoint(readBaseUrl(), { apiKey, ...billedTo });
  const deployment = AZURE_DEPLOYMENT.exec(endpoint.url)?.[1];
  const model = wantedModel() ?? deployment;
  const server = { endpoint, model, isLocal: false, isChatOnly: true };
  if (deployment) return server;
  if (await takesRequestsAsTheyAre(endpoint)) return { ...server, isChatOnly: false };
  if (model && !endpoint.isLoopback) return server;

  const list = modelListIn((await endpoint.lookUp("models").catch(() => undefined))?.body);
  if (!model && chatModelsIn(list?.names ?? []).length === 0) {
    const hint = endpoint.url.endsWith("/v1") ? "" : " Should OPENAI_BASE_URL end in /v1?";
    throw new UsageError(
      `The API at ${endpoint.url} lists no model, so set OPENAI_MODEL to the name of one.${hint}`,
    );
  }
  return {
    ...server,
    model: model ?? chooseModel(endpoint, list?.names ?? []),
    dropsTools: await dropsTools(endpoint, list),
  };
}

/**
 * Vector stores are the sign of OpenAI's whole API: many servers have a `/responses` that ignores
 * half of a request. A wrong key or address tells nothing, and the first request will report it.
 */
async function takesRequestsAsTheyAre(endpoint: Endpoint): Promise<boolean> {
  if (OPENAI_HOST.test(endpoint.host)) return true;
  const reply = await endpoint.lookUp("vector_stores?limit=1").catch(() => undefined);
  return !reply || reply.status === 401 || Array.isArray(Object(reply.body).data);
}

function readApiKey(): string {
  const key = process.env.OPENAI_API_KEY?.trim();
  if (!key) {
    throw new UsageError(
      "--live needs OPENAI_API_KEY, set in your shell. A model on this machine needs none: use --local.",
    );
  }
  if (/^[!-~]+$/.test(key)) return key;
  throw new UsageError(
    "OPENAI_API_KEY holds a space, or a character that no key has. Copy it again.",
  );
}

function readId(variable: string): string | undefined {
  const id = process.env[variable]?.trim() || undefined;
  if (id === undefined || /^[!-~]+$/.test(id)) return id;
  throw new UsageError(`${variable} holds a space, or a character that no id has. Copy it again.`);
}

function readBaseUrl(): URL {
  const given = process.env.OPENAI_BASE_URL?.trim() || DEFAULT_BASE_URL;
  const url = URL.canParse(given) ? new URL(given) : undefined;
  const hasMore =
    url && (url.username || url.password || !/^(\?api-version=[\w.-]+)?$/.test(url.search));
  if (!url || hasMore || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      "OPENAI_BASE_URL must be a URL like http://127.0.0.1:8787/v1, with no password or query in it " +
        "other than Azure's api-version.",
    );
  }
  // Azure's portal shows the address of a resource, or of one route.
  const path = url.pathname.replace(/(\/chat\/completions|\/responses)?\/*$/, "");
  const isResource = path === "" && AZURE_HOST.test(url.hostname);
  url.pathname = isResource ? (url.search ? "/openai/" : "/openai/v1") : path;
  return url;
}
