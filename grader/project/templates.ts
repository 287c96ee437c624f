import { join } from "node:path";
import { type Files, readFiles } from "../files.ts";
import { PACKAGE_ROOT } from "../paths.ts";

/** Keeps npm from dropping a .gitignore, and editors from obeying a config that is not ours. */
const TEMPLATE_ENDING = /\.template$/;

/** A folder of templates/, with each `{{name}}` filled in. Bash cannot read a Windows checkout's CRLF. */
export function templateFiles(folder: string, values: Record<string, string> = {}): Files {
  const files = [...readFiles(join(PACKAGE_ROOT, "templates", folder))].map(([path, bytes]) => {
    const text = String(bytes)
      .replaceAll("\r\n", "\n")
      .replace(/\{\{(\w+)\}\}/g, (whole, name: string) => values[name] ?? whole);
    return [path.replace(TEMPLATE_ENDING, ""), Buffer.from(text)] as const;
  });
  return new Map(files);
}
