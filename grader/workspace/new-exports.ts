import { folderOf } from "../course/course.ts";
import { releasedTexts } from "../course/stubs.ts";
import { lexModule } from "../course/transform.ts";
import type { CarryingStep } from "./carry.ts";

/**
 * Adds the constants that the step's stub exports and a carried file does not, below its imports.
 * A file that does not parse is left as it is, and the grader says what is wrong with it.
 */
export async function withNewExports(source: string, step: CarryingStep): Promise<string> {
  const [imports, exports] = await lexModule(source).catch(() => []);
  if (!imports || !exports) return source;
  const [stub = ""] = releasedTexts(`${folderOf(step)}/${step.carriesOn}`);
  const missing = (step.files[step.carriesOn] ?? []).filter(
    (name) => !exports.some((one) => "name" in one && one.name === name),
  );
  const declarations = missing.flatMap((name) =>
    // Declared twice, the file would not load.
    new RegExp(`\\b(const|let|var)\\s+${name}\\b`).test(source)
      ? `export { ${name} };`
      : stub.split("\n").filter((line) => line.startsWith(`export const ${name}`)),
  );
  if (declarations.length === 0) return source;

  const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
  const lastImport = imports.findLast(({ type }) => type === "static");
  const at = lastImport ? source.indexOf("\n", lastImport.importEnd) + 1 || source.length : 0;
  const added = ["", ...declarations, ""].join(lineEnd);
  return source.slice(0, at) + added + source.slice(at);
}
