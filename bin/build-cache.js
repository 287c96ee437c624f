// Finds the compiled workbook, and compiles it when it is missing, stale or damaged.
// Plain JavaScript, because it runs before anything that could load TypeScript.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";

const PACKAGE_ROOT = resolve(fileURLToPath(new URL("..", import.meta.url)));
const PACKAGE_FOLDERS = createRequire(import.meta.url).resolve.paths("any-package") ?? [];
const SOURCE_FOLDERS = ["bin", "fixtures", "grader"];
/** Runs only in a browser. It is built on first use, under a key of its own. */
const PAGES_SOURCE = join(PACKAGE_ROOT, "grader", "web", "ui");
const CHECKSUMS = "checksums.json";
const KEEP_UNUSED_BUILDS_MS = 24 * 60 * 60 * 1000;

/** @typedef {{ dir: string, key: string }} Build `key` changes with anything that was compiled. */

/** @returns {Promise<Build>} */
export async function ensureBuild() {
  // One build serves a whole process, also when this file is loaded again from inside the build.
  const shared = /** @type {Record<symbol, Promise<Build> | undefined>} */ (globalThis);
  const slot = Symbol.for("agents-workbook.build");
  shared[slot] ??= findOrCompile();
  return shared[slot];
}

/** @returns {string} The folder for everything that can be made again. */
export function cacheDir() {
  if (process.env.WORKBOOK_CACHE_DIR) return resolve(process.env.WORKBOOK_CACHE_DIR);
  try {
    fs.accessSync(PACKAGE_ROOT, fs.constants.W_OK);
    return join(PACKAGE_ROOT, "node_modules", ".cache", "agents-workbook");
  } catch {
    return join(homedir(), ".cache", "agents-workbook");
  }
}

/** @returns {Record<string, { pinned: string, installed: string | undefined }>} */
export function dependencyVersions() {
  const pins = Object.entries(readJson(join(PACKAGE_ROOT, "package.json")).dependencies ?? {});
  return Object.fromEntries(
    pins.map(([name, pinned]) => {
      const found = packageFolder(name);
      return [name, { pinned, installed: found && readJson(join(found, "package.json")).version }];
    }),
  );
}

/** @param {string} name @returns {string | undefined} */
export function packageFolder(name) {
  return PACKAGE_FOLDERS.map((dir) => join(dir, name)).find((dir) =>
    fs.existsSync(join(dir, "package.json")),
  );
}

/** @returns {void} */
function refuseUnfitNode() {
  if (!zlib.crc32) throw new Error(`It needs Node 20.19 or later, and this is ${process.version}.`);
  // There, removing or copying a file under such a path does nothing, or crashes: nodejs/node#61067.
  const isAffected = /^v(23\.|24\.(\d|1[0-2])\.|24\.13\.0)/.test(process.version);
  const path = [process.cwd(), PACKAGE_ROOT, tmpdir()].find((dir) => /[^ -~]/.test(dir));
  if (process.platform === "win32" && isAffected && path) {
    throw new Error(
      `On Windows, Node ${process.version} cannot remove or copy files under a path with letters ` +
        `outside ASCII, such as ${path}. Install Node 24.13.1 or later, or Node 22.`,
    );
  }
}

/** @returns {Promise<Build>} */
async function findOrCompile() {
  refuseUnfitNode();
  const key = buildKey();
  const dir = join(cacheDir(), `build-${key}`);
  if (!isIntact(dir)) await compile(dir);
  // A confined process cannot follow a link on the way to its own code.
  return { dir: fs.realpathSync(dir), key };
}

/** @returns {string} */
function buildKey() {
  const versions = dependencyVersions();
  const missing = Object.keys(versions).filter((name) => !versions[name]?.installed);
  if (missing.length > 0) {
    // A project that `init` made holds the workbook in a folder, and installs for it.
    const isInProject = fs.existsSync(join(PACKAGE_ROOT, "..", "workbook.json"));
    throw new Error(
      `Packages are not installed (${missing.slice(0, 3).join(", ")}).\n` +
        `Run this in ${resolve(PACKAGE_ROOT, isInProject ? ".." : ".")}: npx -y pnpm install`,
    );
  }
  const hash = createHash("sha256");
  hash.update(JSON.stringify([PACKAGE_ROOT, process.version, process.arch, versions]));
  hash.update(fs.readFileSync(join(PACKAGE_ROOT, "package.json")));
  for (const file of SOURCE_FOLDERS.flatMap((name) => filesIn(join(PACKAGE_ROOT, name)))) {
    hash.update(file).update(fs.readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

/** @param {string} dir @returns {boolean} */
function isIntact(dir) {
  try {
    return fs.readFileSync(join(dir, CHECKSUMS), "utf8") === checksums(dir);
  } catch {
    return false;
  }
}

/** @param {string} dir @returns {string} */
function checksums(dir) {
  const names = fs.readdirSync(dir).filter((name) => name !== CHECKSUMS);
  const sums = names.sort().map((name) => [name, zlib.crc32(fs.readFileSync(join(dir, name)))]);
  return JSON.stringify(sums);
}

/** @param {string} dir @returns {Promise<void>} */
async function compile(dir) {
  if (process.stderr.isTTY) console.error("Preparing the workbook. This happens once.");
  const draft = makeDraftFolder();
  try {
    const { tsImport } = await import("tsx/esm/api");
    /** @type {typeof import("../grader/runner/build/compile.ts")} */
    const { compileInto } = await tsImport("../grader/runner/build/compile.ts", {
      parentURL: import.meta.url,
      tsconfig: false,
    });
    await compileInto(draft);
    fs.writeFileSync(join(draft, CHECKSUMS), checksums(draft));
    publish(draft, dir);
    removeOldBuilds();
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** @returns {string} */
function makeDraftFolder() {
  const draft = join(cacheDir(), `build-draft-${process.pid}`);
  try {
    fs.mkdirSync(draft, { recursive: true });
    return draft;
  } catch {
    throw new Error(`Cannot write to ${cacheDir()}. Set WORKBOOK_CACHE_DIR to a writable folder.`);
  }
}

/**
 * Another process may be compiling the same build. Whichever finishes first serves both.
 * @param {string} draft @param {string} dir @returns {void}
 */
function publish(draft, dir) {
  if (fs.existsSync(dir) && !isIntact(dir)) fs.rmSync(dir, { recursive: true, force: true });
  try {
    fs.renameSync(draft, dir);
  } catch (error) {
    if (!isIntact(dir)) throw error;
  }
}

/** @returns {void} */
function removeOldBuilds() {
  for (const name of fs.readdirSync(cacheDir()).filter((name) => name.startsWith("build-"))) {
    const dir = join(cacheDir(), name);
    const madeAt = fs.statSync(dir, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - madeAt > KEEP_UNUSED_BUILDS_MS)
      fs.rmSync(dir, { recursive: true, force: true });
  }
}

/** @param {string} dir @returns {string[]} */
function filesIn(dir) {
  return fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name);
    if (path === PAGES_SOURCE) return [];
    return entry.isDirectory() ? filesIn(path) : [path];
  });
}

/** @param {string} file @returns {{ version?: string, dependencies?: Record<string, string> }} */
function readJson(file) {
  return JSON.parse(fs.readFileSync(file, "utf8"));
}
