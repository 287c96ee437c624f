import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { type Files, writeFile } from "../../files.ts";
import { PACKAGE_ROOT } from "../../paths.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";
import { DESK } from "./desk-code.ts";

const LIMIT_MS = 120_000;
const LOADED = "The project loads.";
const MAX_LINES = 8;
/** Loading connects to nothing, and gets none of the user's own keys. */
const SETTINGS = {
  DATABASE_URL: "postgres://database.invalid/desk",
  OPENAI_BASE_URL: "http://model.invalid/v1",
  OPENAI_API_KEY: "none",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  DOCS_VECTOR_STORE_ID: "vs_none",
};

/**
 * Loads the project in a temporary folder, as `npm start` would, with only the packages that it
 * declares. It gives the error, if there is one.
 */
export async function loadError(files: Files, packages: string[]): Promise<string | undefined> {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "workbook-lift-")));
  try {
    for (const [path, content] of files) writeFile(dir, path, content);
    for (const name of packages) linkPackage(name, dir);
    writeFile(dir, "load.ts", Buffer.from(loader(files)));
    const output = await runLoader(dir);
    if (output.includes(LOADED)) return undefined;
    const lines = output
      .replaceAll(`${pathToFileURL(dir).href}/`, "")
      .replaceAll(dir + sep, "")
      .split("\n")
      .filter((line) => line.trim() && !/node_modules|node:|^Node\.js v/.test(line));
    return lines.slice(0, MAX_LINES).join("\n") || "It ended or hung while it was loading.";
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The scripts act as they load, so only what they import from the desk is loaded. */
function loader(files: Files): string {
  const entries = ["./src/page.ts", "./src/desk.ts"];
  for (const [path, content] of files) {
    if (!path.startsWith("scripts/")) continue;
    rewriteImports(String(content), (imported) => {
      if (imported.startsWith(`../${DESK}/`)) entries.push(imported.slice(1));
      return imported;
    });
  }
  return `try {
    for (const entry of ${JSON.stringify(entries)}) await import(entry);
    console.log(${JSON.stringify(LOADED)});
  } catch (error) {
    console.error(error?.stack ?? error);
  }
  process.exit();`;
}

function runLoader(dir: string): Promise<string> {
  const { PATH, SystemRoot, TMPDIR, TEMP } = process.env;
  const env = { PATH, SystemRoot, TMPDIR, TEMP, ...SETTINGS };
  const options = { cwd: dir, env, timeout: LIMIT_MS, killSignal: "SIGKILL" } as const;
  return new Promise((resolve) => {
    execFile(process.execPath, ["--import", "tsx", "load.ts"], options, (_, stdout, stderr) =>
      resolve(stderr + stdout),
    );
  });
}

function linkPackage(name: string, dir: string): void {
  const folders = createRequire(join(PACKAGE_ROOT, "package.json")).resolve.paths(name) ?? [];
  const installed = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!installed) throw new Error(`The package ${name} is not installed. Run: pnpm install`);
  const link = join(dir, "node_modules", name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(realpathSync(installed), link, "junction");
}
