import fs from "node:fs";
import { join } from "node:path";
import { plural } from "../../fixtures/text.ts";
import { currentCourse, folderOf, shortName } from "../course/course.ts";
import { PACKAGE_ROOT, projectRoot } from "../paths.ts";
import { cacheDir, dependencyVersions } from "../runner/build/current-build.ts";
import { withGrader } from "../runner/grader.ts";
import { resolveModule } from "../runner/learner-module.ts";
import { readVerdicts } from "../services/progress/verdicts.ts";
import { ownSteps, shortPath } from "../workspace/own-steps.ts";
import { statePath } from "../workspace/stored-file.ts";

export interface Examination {
  name: string;
  /** What to do when `run` throws. Left out where the error says so itself. */
  cure?: string;
  /** Says what it found, and throws on a problem. */
  run(): string | Promise<string>;
}

const OLDEST_NODE = "20.19";
const SDK_PACKAGES = ["@openai/agents", "@openai/agents-core"];

export function examinations(databaseUrl: string | undefined): Examination[] {
  const install = `Run this in ${projectRoot()}: npx -y pnpm install`;
  const clearCache = `Delete ${cacheDir()}, and run this again.`;
  const all: (Examination | false)[] = [
    { name: "Node", cure: "Install Node 22 or 24, from https://nodejs.org", run: nodeVersion },
    { name: "Packages", cure: install, run: () => installed((name) => !isSdk(name)) },
    { name: "Agents SDK", cure: install, run: sdkVersion },
    {
      name: "Cache",
      cure: "Set WORKBOOK_CACHE_DIR to a folder that you can write to.",
      run: () => writable(cacheDir()),
    },
    { name: "Steps", run: stepFolders },
    {
      name: "Progress",
      cure: "Until that is fixed, progress is not kept, and reset cannot back your work up.",
      run: progressStore,
    },
    { name: "Grader", cure: clearCache, run: checkProcess },
    {
      name: "PGlite",
      cure: `Its first start needs about 1 GB of memory. If that is free: ${clearCache}`,
      run: () => postgresVersion(undefined),
    },
    databaseUrl !== undefined && {
      name: "Postgres",
      cure: "Check the URL, that the server is running, and that the user may create a schema.",
      run: () => postgresVersion(databaseUrl),
    },
    Boolean(process.env.LAB_MODULE?.trim()) && {
      name: "LAB_MODULE",
      cure: "Unset LAB_MODULE to grade your own steps.",
      run: () => `is set, so commands grade ${resolveModule().label}`,
    },
  ];
  return all.filter((examination) => examination !== false);
}

function nodeVersion(): string {
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, "en", { numeric: true }) >= 0) return node;
  throw new Error(`${node} is older than ${OLDEST_NODE}.`);
}

function isSdk(name: string): boolean {
  return SDK_PACKAGES.includes(name);
}

function installed(isWanted: (name: string) => boolean): string {
  const packages = Object.entries(dependencyVersions()).filter(([name]) => isWanted(name));
  const faults = packages.flatMap(([name, { pinned, installed }]) => {
    if (!installed) return `${name} is not installed.`;
    const isExactPin = /^\d/.test(pinned);
    return isExactPin && installed !== pinned ? `${name} is ${installed}, not ${pinned}.` : [];
  });
  if (faults.length > 0) throw new Error(faults.join("\n"));
  return `${packages.length} installed for ${shortPath(PACKAGE_ROOT) || "this project"}`;
}

function sdkVersion(): string {
  installed(isSdk);
  return `${dependencyVersions()["@openai/agents"]?.installed}, as the lessons need`;
}

function writable(dir: string): string {
  fs.mkdirSync(dir, { recursive: true });
  fs.rmdirSync(fs.mkdtempSync(join(dir, "probe-")));
  return `${shortPath(dir)} can be written`;
}

function stepFolders(): string {
  const { root, label } = ownSteps();
  const missing = currentCourse().main.filter((step) => !fs.existsSync(join(root, folderOf(step))));
  if (missing.length === 0) return `${plural(currentCourse().main.length, "step")} in ${label}`;
  const cures = missing.map((step) => `${step.id} is missing: pnpm lab reset ${shortName(step)}`);
  throw new Error(cures.join("\n"));
}

function progressStore(): string {
  if (!fs.existsSync(join(projectRoot(), "steps"))) return "none is kept outside a project";
  readVerdicts();
  return writable(statePath());
}

function checkProcess(): Promise<string> {
  return withGrader({}, async ({ processes }) => {
    await processes.take().ready;
    return "starts a process that loads the SDK";
  });
}

function postgresVersion(databaseUrl: string | undefined): Promise<string> {
  return withGrader({ databaseUrl }, async ({ databases }) => {
    const { settings } = await (await databases.take()).empty();
    const { default: pg } = await import("pg");
    const client = new pg.Client(settings);
    await client.connect();
    const { rows } = await client.query("SHOW server_version").finally(() => client.end());
    return `Postgres ${rows[0].server_version} answers a query`;
  });
}
