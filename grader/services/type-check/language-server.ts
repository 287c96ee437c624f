import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Rpc from "vscode-jsonrpc/node";
import { requirePackage } from "../../require-package.ts";
import { packageFolder } from "../../runner/build/current-build.ts";
import { stampsIn } from "../../workspace/stamps.ts";
import { makeShadowProject } from "./shadow-project.ts";

const CHANGE = { created: 1, changed: 2, deleted: 3 };
const STOP_WITHIN_MS = 2_000;
/** A type can be written that takes for ever to check. */
const ANSWER_WITHIN_MS = 60_000;
const MARKDOWN = ["markdown"];
const CAPABILITIES = {
  textDocument: {
    hover: { contentFormat: MARKDOWN },
    completion: { completionItem: { documentationFormat: MARKDOWN, labelDetailsSupport: true } },
  },
};

/** TypeScript's own language server, on one module. Ask it one thing at a time. */
export class LanguageServer {
  readonly ended: Promise<void>;
  readonly #dir: string;
  readonly #connection: Rpc.MessageConnection;
  readonly #ready: Promise<unknown>;
  readonly #stop: () => void;
  #stamps = new Map<string, string>();
  #open?: { uri: string; text: string; version: number };

  constructor(private readonly moduleRoot: string) {
    this.#dir = makeShadowProject(moduleRoot);
    const tsc = join(packageFolder("typescript") as string, "bin", "tsc");
    const child = spawn(process.execPath, [tsc, "--lsp", "--stdio"], {
      stdio: ["pipe", "pipe", "ignore"],
      windowsHide: true,
    });
    try {
      // A verdict comes first.
      setPriority(child.pid ?? -1, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It runs as it is, or has failed to start, which `ended` says.
    }
    const rpc = requirePackage<typeof Rpc>("vscode-jsonrpc/node");
    this.#connection = rpc.createMessageConnection(child.stdout, child.stdin);
    this.#connection.onRequest(() => null);
    this.#connection.listen();
    // The server proper may be that process's child, so it is ended through its input.
    this.#stop = () => {
      this.#connection.dispose();
      child.stdin.end();
      setTimeout(() => child.kill("SIGKILL"), STOP_WITHIN_MS).unref();
    };
    this.ended = new Promise<unknown>((resolve) =>
      child.on("exit", resolve).on("error", resolve),
    ).then(() => {
      this.#connection.dispose();
      child.stdout.destroy();
      rmSync(this.#dir, { recursive: true, force: true, maxRetries: 3 });
    });
    this.#ready = this.#initialize();
    this.#ready.catch(() => {});
  }

  /** Asks about a file as if it held `text`. Every other file is read from the disk. */
  async askAbout<Result>(path: string, text: string, method: string, params = {}): Promise<Result> {
    await this.#ready;
    await this.#tellOfSaves();
    const uri = this.#uriOf(path);
    await this.#show(uri, text);
    return this.ask(method, { textDocument: { uri }, ...params });
  }

  async ask<Result>(method: string, params: object): Promise<Result> {
    const timer = setTimeout(this.#stop, ANSWER_WITHIN_MS).unref();
    try {
      return await this.#connection.sendRequest(method, params);
    } finally {
      clearTimeout(timer);
    }
  }

  close(): Promise<void> {
    this.#stop();
    return this.ended;
  }

  async #initialize(): Promise<void> {
    const rootUri = pathToFileURL(this.#dir).href;
    await this.ask("initialize", { processId: process.pid, rootUri, capabilities: CAPABILITIES });
    await this.#tell("initialized", {});
  }

  async #tellOfSaves(): Promise<void> {
    const before = this.#stamps;
    const now = stampsIn(this.moduleRoot) ?? before;
    this.#stamps = now;
    const changes = [...new Set([...before.keys(), ...now.keys()])]
      .filter((path) => before.get(path) !== now.get(path))
      .map((path) => ({
        uri: this.#uriOf(path),
        type: CHANGE[!now.has(path) ? "deleted" : before.has(path) ? "changed" : "created"],
      }));
    if (changes.length > 0) await this.#tell("workspace/didChangeWatchedFiles", { changes });
  }

  async #show(uri: string, text: string): Promise<void> {
    const last = this.#open;
    if (last?.uri === uri && last.text === text) return;
    const version = (last?.version ?? 0) + 1;
    this.#open = { uri, text, version };
    if (last?.uri === uri) {
      const change = { textDocument: { uri, version }, contentChanges: [{ text }] };
      return this.#tell("textDocument/didChange", change);
    }
    // The next is opened first, or the server would drop the project between the two.
    const textDocument = { uri, text, version, languageId: "typescript" };
    await this.#tell("textDocument/didOpen", { textDocument });
    if (last) await this.#tell("textDocument/didClose", { textDocument: { uri: last.uri } });
  }

  #tell(method: string, params: object): Promise<void> {
    return this.#connection.sendNotification(method, params);
  }

  #uriOf(path: string): string {
    return pathToFileURL(join(this.#dir, "steps", path)).href;
  }
}
