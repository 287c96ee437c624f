// --local: finds a model server on this machine, and the model to ask.
import { UsageError } from "../../../errors.ts";
import { Endpoint } from "./endpoint.ts";
import {
  chatModelsIn,
  chooseModel,
  dropsTools,
  listedAs,
  type ModelList,
  type ModelServer,
  modelListIn,
  wantedModel,
} from "./model-server.ts";

/** Those of Ollama, llama.cpp and LM Studio. */
const USUAL_URLS = [11_434, 8080, 1234].map((port) => `http://127.0.0.1:${port}/v1`);
const SEARCH_LIMIT_MS = 3_000;

const HOW_TO_START = `Start one of these in another terminal, and run this again:

  Ollama      OLLAMA_CONTEXT_LENGTH=16384 ollama serve
              ollama pull qwen3:4b-instruct
  llama.cpp   llama-server -hf unsloth/Qwen3-4B-Instruct-2507-GGUF --jinja -c 16384
  LM Studio   lms get qwen/qwen3-4b-2507
              lms server start

For a server at another address: --local http://127.0.0.1:PORT/v1
The whole setup is in docs/real-models.md.`;

interface Finding {
  endpoint: Endpoint;
  list?: ModelList;
  /** Why it cannot be used. */
  problem?: string;
  /** It is a model server, though perhaps not a usable one. */
  isServer: boolean;
}

/** `given` is a URL, or true to try the usual ones. The shell's key is never sent. */
export async function localServer(given: string | true, usual = USUAL_URLS): Promise<ModelServer> {
  const findings = await Promise.all(
    given === true
      ? usual.map((url) => examine(new URL(url), SEARCH_LIMIT_MS))
      : [examine(parseUrl(given))],
  );
  const usable = findings.filter(({ problem }) => !problem);
  const wanted = wantedModel();
  const best =
    usable.find(({ list }) => wanted && listedAs(wanted, list?.names ?? [])) ?? usable[0];
  if (!best?.list) {
    const problems = findings.filter(({ isServer }) => isServer || given !== true);
    const hosts = findings.map(({ endpoint }) => endpoint.host).join(", ");
    const why = problems.map(({ problem }) => problem).join("\n");
    throw new UsageError(`${why || `No model server is running at ${hosts}.`}\n${HOW_TO_START}`);
  }
  const { endpoint, list } = best;
  return {
    endpoint,
    model: chooseModel(endpoint, list.names),
    models: list.names,
    isLocal: true,
    isChatOnly: true,
    dropsTools: await dropsTools(endpoint, list),
  };
}

async function examine(url: URL, limitMs?: number): Promise<Finding> {
  const endpoint = new Endpoint(url);
  const unusable = (what: string, isServer = false): Finding => ({
    endpoint,
    isServer,
    problem: `The server at ${endpoint.url} ${what}`,
  });
  try {
    const { status, body } = await endpoint.lookUp("models", limitMs);
    const list = modelListIn(body);
    if (list && chatModelsIn(list.names).length > 0) return { endpoint, list, isServer: true };
    if (list) return unusable("has no model to chat with. Download or load one.", true);
    const isApiError = Boolean(Object(body).error);
    if (status === 503) return unusable("is not ready, and may be loading its model.", isApiError);
    if (status === 401 || status === 403) {
      const cure = "Set OPENAI_BASE_URL and OPENAI_API_KEY, and use --live.";
      return unusable(`wants a key, and --local sends none. ${cure}`, isApiError);
    }
    return unusable(`gave no list of models (HTTP ${status}). Its URL should end in /v1.`);
  } catch (error) {
    return unusable(`could not be reached: ${endpoint.reasonOf(error)}.`);
  }
}

function parseUrl(given: string): URL {
  const text = given.trim().replace(/^(?=[\w.-]+:\d+(\/|$))/, "http://");
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError(
      `--local takes a URL like http://127.0.0.1:11434/v1, or nothing. If "${given}" is a step ` +
        "or a name, put it before --local.",
    );
  }
  if (url.href !== url.origin + url.pathname) {
    throw new UsageError("The URL after --local must have no password or query in it.");
  }
  url.pathname = url.pathname.replace(/(\/chat\/completions|\/models)?\/*$/, "") || "/v1";
  return url;
}
