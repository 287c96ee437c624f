import { join } from "node:path";
import pLimit from "p-limit";
import type * as Lsp from "vscode-languageserver-types";
import { folderOf, type Step } from "../../course/course.ts";
import { readSource } from "../../course/source-text.ts";
import { listFiles } from "../../files.ts";
import type { Completion, CompletionDetails, Hover, TypeProblem } from "./answers.ts";
import { LanguageServer } from "./language-server.ts";

const ERROR = 1;
const SDK = "@openai/agents";
const CHECKED = /\.m?ts$/;

export interface Source {
  /** Within the module, with forward slashes. */
  path: string;
  text: string;
}

export interface Place extends Source {
  line: number;
  column: number;
}

/** Type errors, hover and completions for one module. It starts on first use. Close it when done. */
export class TypeChecker {
  readonly #inTurn = pLimit(1);
  #server?: LanguageServer;
  #isClosed = false;

  constructor(private readonly moduleRoot: string) {}

  /** Of the step's files as they are saved. It never rejects: no verdict may hang on types. */
  async errorsOfStep(step: Step): Promise<TypeProblem[]> {
    const problems: TypeProblem[] = [];
    try {
      for (const name of listFiles(join(this.moduleRoot, folderOf(step)))) {
        const path = `${folderOf(step)}/${name}`;
        if (!CHECKED.test(path)) continue;
        problems.push(
          ...(await this.errorsOf({ path, text: readSource(join(this.moduleRoot, path)) })),
        );
      }
    } catch {
      // Those that were found are still true.
    }
    return problems;
  }

  async errorsOf({ path, text }: Source): Promise<TypeProblem[]> {
    if (!CHECKED.test(path)) return [];
    const { items } = await this.#use((server) =>
      server.askAbout<{ items: Lsp.Diagnostic[] }>(path, text, "textDocument/diagnostic"),
    );
    return items
      .filter(({ severity }) => severity === ERROR)
      .map(({ range, message }) => ({ path, range, message: textOf(message) }));
  }

  async hover(place: Place): Promise<Hover | undefined> {
    const found = await this.#use((server) =>
      askAt<Lsp.Hover>(server, place, "textDocument/hover"),
    );
    return found
      ? { markdown: textOf(found.contents as Lsp.MarkupContent), range: found.range }
      : undefined;
  }

  async completions(place: Place): Promise<Completion[]> {
    const items = await this.#use((server) => itemsAt(server, place));
    // The SDK's main package exports all of its core again.
    const ofSdk = new Set(items.filter((item) => sourceOf(item) === SDK).map(({ label }) => label));
    const distinct = items.filter(
      (item) => !(sourceOf(item)?.startsWith(`${SDK}-`) && ofSdk.has(item.label)),
    );
    return distinct.map((item) => {
      const { label, kind, sortText, textEdit, insertText } = item;
      const range = textEdit && ("range" in textEdit ? textEdit.range : textEdit.replace);
      const text = textEdit?.newText ?? insertText ?? label;
      return { label, kind, sortText, text, range, source: sourceOf(item) };
    });
  }

  completionDetails(
    wanted: Place & { label: string; source?: string },
  ): Promise<CompletionDetails | undefined> {
    return this.#use(async (server) => {
      const item = (await itemsAt(server, wanted)).find(
        (item) => item.label === wanted.label && sourceOf(item) === wanted.source,
      );
      if (!item) return undefined;
      const full = await server.ask<Lsp.CompletionItem>("completionItem/resolve", item);
      const signature = full.detail ? `\`\`\`ts\n${full.detail}\n\`\`\`\n` : "";
      return {
        markdown: signature + textOf(full.documentation ?? ""),
        edits: full.additionalTextEdits ?? [],
      };
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#server?.close();
  }

  /** A server that has died is replaced at the next question. */
  #use<Result>(work: (server: LanguageServer) => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => {
      if (this.#isClosed) throw new Error("The type checker has been closed.");
      if (!this.#server) {
        this.#server = new LanguageServer(this.moduleRoot);
        void this.#server.ended.then(() => {
          this.#server = undefined;
        });
      }
      return work(this.#server);
    });
  }
}

function askAt<Result>(
  server: LanguageServer,
  place: Place,
  method: string,
): Promise<Result | null> {
  const position = { line: place.line, character: place.column };
  return server.askAbout(place.path, place.text, method, { position });
}

async function itemsAt(server: LanguageServer, place: Place): Promise<Lsp.CompletionItem[]> {
  return (await askAt<Lsp.CompletionList>(server, place, "textDocument/completion"))?.items ?? [];
}

function sourceOf({ labelDetails }: Lsp.CompletionItem): string | undefined {
  return labelDetails?.description;
}

function textOf(content: string | Lsp.MarkupContent): string {
  return typeof content === "string" ? content : content.value;
}
