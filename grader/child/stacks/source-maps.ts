// Takes positions in compiled files back to the lines that a learner wrote.
import { SourceMap } from "node:module";
import { fileURLToPath } from "node:url";
import type { ModuleFile } from "../../protocol/module-view.ts";

export interface CompiledFile extends ModuleFile {
  url: string;
  /** As JSON. */
  map: string;
}

/** Counted from one, as in an editor. */
interface Position {
  line: number;
  column: number;
}

class SourceMaps {
  readonly #files = new Map<string, CompiledFile & { parsed?: SourceMap }>();
  onAdd?: (file: CompiledFile) => void;

  add(file: CompiledFile): void {
    this.#files.set(file.url, { ...file });
    this.onAdd?.(file);
  }

  original(url: string, { line, column }: Position): (ModuleFile & Position) | undefined {
    const file = this.#files.get(url);
    if (!file) return undefined;
    file.parsed ??= new SourceMap(JSON.parse(file.map));
    const entry = file.parsed.findEntry(line - 1, column - 1);
    if (!("originalLine" in entry)) return undefined;
    const { path, isStandIn } = file;
    return { path, isStandIn, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
  }
}

/** Of every file that this thread has compiled. */
export const sourceMaps = new SourceMaps();

/** Does for these files what `--enable-source-maps` does for those that Node loads itself. */
export function mapStackTraces(): void {
  Error.prepareStackTrace = (error, frames): string =>
    [Error.prototype.toString.call(error), ...frames.map(describeFrame)].join("\n    at ");
}

function describeFrame(frame: NodeJS.CallSite): string {
  const url = frame.getFileName() ?? "";
  const [line, column] = [frame.getLineNumber() ?? 1, frame.getColumnNumber() ?? 1];
  const at = sourceMaps.original(url, { line, column });
  if (!at) return String(frame);
  const place = `${fileURLToPath(url)}:${at.line}:${at.column}`;
  return String(frame).replace(`${url}:${line}:${column}`, () => place);
}
