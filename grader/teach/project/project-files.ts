import { join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { allPristineFiles } from "../../course/stubs.ts";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { COPY_FOLDER, PACKAGE_ROOT } from "../../paths.ts";
import { editorPackages, workbookCopy } from "./workbook-copy.ts";

const TEMPLATES = join(PACKAGE_ROOT, "templates", "project");
/** Keeps npm from dropping a .gitignore, and editors from obeying a config that is not ours. */
const TEMPLATE_ENDING = /\.template$/;
const WORKFLOW = ".github/workflows/grade.yml";
const BIN = `${COPY_FOLDER}/bin/agents-workbook.js`;

/** Everything in a learner's project, as this release hands it out. */
export async function projectFiles(options: { isHandout: boolean }): Promise<Files> {
  return new Map([
    ["package.json", projectManifest()],
    ...templates(),
    ...readFiles(PACKAGE_ROOT, WORKFLOW),
    ...readFiles(PACKAGE_ROOT, "docs"),
    ...stepFiles(),
    ...inFolder(COPY_FOLDER, await workbookCopy(options)),
  ]);
}

/** From the archive, since `steps/` beside this workbook may hold someone's work. */
export function stepFiles(): Files {
  const texts = [...allPristineFiles()];
  return inFolder("steps", new Map(texts.map(([path, text]) => [path, Buffer.from(text)])));
}

function templates(): Files {
  const files = [...readFiles(TEMPLATES)];
  return new Map(files.map(([name, content]) => [name.replace(TEMPLATE_ENDING, ""), content]));
}

/** The project installs the copy's packages itself, so that steps and editors see the same ones. */
function projectManifest(): Buffer {
  return jsonFile({
    name: "acme-support-desk",
    private: true,
    type: "module",
    engines: manifest.engines,
    bin: { "agents-workbook": BIN },
    scripts: {
      lab: `node ${BIN}`,
      grade: `node ${BIN} grade`,
      test: "vitest run",
      typecheck: "tsc",
    },
    dependencies: manifest.dependencies,
    devDependencies: editorPackages,
  });
}
