// Installs the package with npm alone, from its tarball and from git, and uses it. This needs the
// npm registry, which is why it is no part of `pnpm test`. Git gives the last commit, not the edits.
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { EXIT } from "../grader/errors.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../grader/paths.ts";
import manifest from "../package.json" with { type: "json" };
import { checkWeb } from "./check-web.ts";
import { libraryExamples } from "./library-examples.ts";
import { INSTALL, run } from "./shell.ts";

// --no: npx must never look for a package of this name on the registry.
const WORKBOOK = "npx --no agents-workbook";
const EXAMPLE_PACKAGES = ["@openai/agents", "zod", "vitest", "typescript", "@types/node"];

const scratch = mkdtempSync(join(tmpdir(), "workbook-package-"));

try {
  const results = await Promise.allSettled([checkTarball(), checkGitAndHandout()]);
  for (const result of results) if (result.status === "rejected") throw result.reason;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function checkTarball(): Promise<void> {
  await run(PACKAGE_ROOT, `npx -y pnpm pack --pack-destination "${scratch}"`);
  const dir = await install("tarball", join(scratch, `${manifest.name}-${manifest.version}.tgz`));
  await run(dir, `${WORKBOOK} grade --module solutions`);
  console.log("Installed from the tarball, the solutions pass.");
  const project = join(scratch, "bare project");
  cpSync(join(PACKAGE_ROOT, "steps"), join(project, "steps"), { recursive: true });
  await checkWeb(project, join(dir, "node_modules", manifest.name));
  await checkLibrary(dir, "the tarball");
}

async function checkGitAndHandout(): Promise<void> {
  const dir = await install("git", `git+${pathToFileURL(PACKAGE_ROOT).href}`);
  await run(dir, `${WORKBOOK} grade 1 7 --module solutions`);
  console.log("Installed from git, steps 1 and 7 of the solutions pass.");
  await checkLibrary(dir, "git");

  const handout = join(scratch, "a handout");
  await run(dir, `${WORKBOOK} init "${handout}" --no-solutions`);
  rmSync(dir, { recursive: true });
  await run(handout, INSTALL);
  writeExample(join(handout, "steps", "example"));
  await run(handout, "npm run typecheck");
  await run(handout, "npm test -- example");
  rmSync(join(handout, "steps", "example"), { recursive: true });
  await run(handout, `${WORKBOOK} grade`, EXIT.notPassed);
  cpSync(join(REFERENCE_ROOT, "04-guardrail"), join(handout, "steps", "04-guardrail"), {
    recursive: true,
  });
  await run(handout, "npm run grade -- 4");
  await checkWeb(handout, join(handout, "workbook"));
  console.log(
    "A handout installs and type-checks by itself, runs the example, and grades on its stand-ins.",
  );
}

/** What the library's README tells a user to do, in a project that has only the package. */
async function checkLibrary(dir: string, source: string): Promise<void> {
  const pins: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
  const needed = EXAMPLE_PACKAGES.map((name) => `${name}@${pins[name]}`);
  await run(dir, `${INSTALL} ${needed.join(" ")}`);
  writeExample(dir);
  cpSync(join(PACKAGE_ROOT, "scripts", "package"), dir, { recursive: true });
  await run(dir, "npx --no -- tsc");
  await run(dir, "npx --no vitest run");
  await run(dir, "node plain-node.js");
  console.log(
    `From ${source}, the library loads in plain Node, and the example type-checks and passes.`,
  );
}

/** The README's agent and its tests, under the course's name for the library. */
function writeExample(dir: string): void {
  mkdirSync(dir, { recursive: true });
  for (const [name, text] of libraryExamples("agents-workbook/testing")) {
    if (name.startsWith("travel-agent")) writeFileSync(join(dir, name), text);
  }
}

async function install(name: string, source: string): Promise<string> {
  const dir = join(scratch, name);
  mkdirSync(dir);
  // Without one, npm installs into the nearest folder above that has a package.json.
  writeFileSync(join(dir, "package.json"), '{ "type": "module" }');
  await run(dir, `${INSTALL} "${source}"`);
  return dir;
}
