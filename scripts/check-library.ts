// Packs the fake API, installs it in empty projects and runs its README there. This needs the npm
// registry, which is why it is no part of `pnpm test`. Git gives the last commit, not the edits.
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import library from "../fixtures/openai/package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../grader/paths.ts";
import manifest from "../package.json" with { type: "json" };
import { LIBRARY_ROOT, libraryExamples } from "./library-examples.ts";
import { INSTALL, run } from "./shell.ts";

const MAX_MEGABYTES = 35;
const PINS: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
const OTHERS = "jest@30.5.2 happy-dom@21.0.4";
const MSW_VERSIONS = [PINS.msw, "3.0.13"];
const TSC = "npx --no -- tsc --noEmit --strict --target es2023 --module nodenext --types node";

const examples = libraryExamples();
const hello = examples.get("hello.test.mjs") ?? "";
const scratch = fs.mkdtempSync(join(tmpdir(), "workbook-library-"));

try {
  await run(LIBRARY_ROOT, `npx -y pnpm pack --pack-destination "${scratch}"`);
  const [tarball = ""] = fs.readdirSync(scratch);
  await checkTarball(join(scratch, tarball));
  await checkGit();
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}

async function checkTarball(tarball: string): Promise<void> {
  const dir = await project("tarball");
  const before = megabytesIn(dir);
  await run(dir, `${INSTALL} "${tarball}"`);
  const added = megabytesIn(dir) - before;
  console.log(`The package adds ${added.toFixed(1)} MB to a project that has openai and zod.`);
  assert(added <= MAX_MEGABYTES, `That is over ${MAX_MEGABYTES} MB.`);
  await run(dir, "node --test");

  const tools = pinned("@openai/agents", "vitest", "typescript", "@types/node");
  await run(dir, `${INSTALL} ${tools} ${OTHERS}`);
  const forVitest = hello.replace("node:test", "vitest");
  write(dir, [
    ...examples,
    ["hello.test.mjs", forVitest],
    [
      "hello.test.cjs",
      hello
        .replace(/.*node:test.*/, "")
        .replace(/import (.*) from (.*);/g, "const $1 = require($2);"),
    ],
    [
      "dom.test.mjs",
      `// @vitest-environment happy-dom\n${forVitest.replace("apiKey:", "dangerouslyAllowBrowser: true, apiKey:")}`,
    ],
    [
      "types.cts",
      `import { startFakeOpenAI } from "${library.name}";\n// @ts-expect-error\nstartFakeOpenAI({ cues: 1 });`,
    ],
  ]);
  await run(dir, `${TSC} types.cts`);
  await run(dir, "npx --no jest test.cjs");
  await run(dir, 'npx --no -- vitest run --exclude "*.cjs" --exclude "msw.*"');
  console.log("With no msw, the README passes under node:test, Jest, Vitest and happy-dom.");

  const sources = [...examples.keys()].filter((file) => file.endsWith(".ts"));
  for (const version of MSW_VERSIONS) {
    await run(dir, `${INSTALL} msw@${version}`);
    await run(dir, `${TSC} --skipLibCheck ${sources.join(" ")}`);
    console.log(`With msw ${version}, the README type-checks.`);
    if (version !== PINS.msw && Number.parseInt(process.versions.node, 10) < 22) {
      console.log("Its handlers were not run, because it needs Node 22.");
    } else await run(dir, "npx --no vitest run msw.test.ts");
  }
}

async function checkGit(): Promise<void> {
  const clone = join(scratch, "clone");
  await run(scratch, `git clone --quiet --bare "${PACKAGE_ROOT}" clone`);
  const author = "-c user.name=check -c user.email=check@example.test";
  const commit = await run(clone, `git ${author} commit-tree HEAD:fixtures/openai -m library`);
  await run(clone, `git branch --force fake-openai ${commit.trim()}`);
  const dir = await project("git");
  await run(dir, `${INSTALL} "git+${pathToFileURL(clone).href}#fake-openai"`);
  await run(dir, "node --test");
  console.log("Installed from git, the first example passes.");
}

/** An empty project, but for the peers and the first example. */
async function project(name: string): Promise<string> {
  const dir = join(scratch, name);
  fs.mkdirSync(dir);
  write(dir, [
    ["package.json", '{ "type": "module" }'],
    ["hello.test.mjs", hello],
  ]);
  await run(dir, `${INSTALL} ${pinned("openai", "zod")}`);
  return dir;
}

function pinned(...names: string[]): string {
  return names.map((name) => `${name}@${PINS[name]}`).join(" ");
}

function write(dir: string, files: [string, string][]): void {
  for (const [name, text] of files) fs.writeFileSync(join(dir, name), text);
}

function megabytesIn(dir: string): number {
  const paths = fs.readdirSync(dir, { recursive: true, encoding: "utf8" });
  return paths.reduce((sum, path) => sum + fs.lstatSync(join(dir, path)).size, 0) / 1e6;
}
