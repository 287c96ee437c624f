// Records a release's stand-ins, so that later releases know them: stand-in-prints VERSION [SOLUTIONS]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, readFiles } from "../grader/files.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { currentPrints, printsOf } from "../grader/teach/stand-ins/prints.ts";
import released from "../grader/teach/stand-ins/released-prints.json" with { type: "json" };

const [version, solutions] = process.argv.slice(2);
if (!version) throw new Error("Name the release, as in: tsx scripts/stand-in-prints.ts 1.2.0");
writeFileSync(
  join(PACKAGE_ROOT, "grader/teach/stand-ins/released-prints.json"),
  jsonFile({
    ...released,
    [version]: await (solutions ? printsOf(readFiles(solutions)) : currentPrints()),
  }),
);
