import { pathToFileURL } from "node:url";
import { diskPath } from "../../protocol/module-view.ts";
import type { FetchedModule, ModuleRequest, ModuleSource } from "../../protocol/modules.ts";
import { notCounting } from "../limits/watchdog.ts";
import { noteCompiled } from "../stacks/locate-function.ts";
import { sourceMaps } from "../stacks/source-maps.ts";

/** Each check loads the files again, and all of them should see the same text. */
const fetched = new Map<string, Promise<FetchedModule>>();
let source: ModuleSource;

/** Called with the way to the runner, before any learner's file is loaded. */
export function useModuleSource(given: ModuleSource): void {
  source = given;
  fetched.clear();
}

export function fetchModule(request: ModuleRequest): Promise<FetchedModule> {
  const key = JSON.stringify(request);
  const module = fetched.get(key) ?? fetchAnew(request);
  fetched.set(key, module);
  return module;
}

async function fetchAnew(request: ModuleRequest): Promise<FetchedModule> {
  const module = await notCounting(source.fetchModule(request));
  if ("problem" in module) return module;
  const { file, code, map } = module;
  const url = pathToFileURL(diskPath(request.view, file)).href;
  sourceMaps.add({ ...file, url, map });
  if (!file.isStandIn) noteCompiled(url, code);
  return module;
}
