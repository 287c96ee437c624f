import { type Command, Option } from "commander";
import type { TraceOptions } from "../services/show-trace/show-trace.ts";
import { moduleOption, seedOption } from "./options.ts";

export function addTraceCommand(program: Command): void {
  program
    .command("trace")
    .description("show span trees, with what each model call was sent")
    .argument("[name]", "a saved chat or failed check (default: hold step 5's conversation now)")
    .option("--web", "write one HTML page, and print its path")
    .addOption(new Option("--out <file>", "where to write the page").implies({ web: true }))
    .addOption(new Option("--list", "list the saved traces").conflicts(["web", "out"]))
    .addOption(moduleOption())
    .addOption(seedOption())
    .action(async (name: string | undefined, options: TraceOptions) => {
      const { showTrace } = await import("../services/show-trace/show-trace.ts");
      const pages = options.web ? await import("../web/saved-pages.ts") : undefined;
      await showTrace(name, { ...options, renderPage: pages?.renderTracePage });
    });
}
