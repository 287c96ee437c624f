// Brings the release that was just fetched into a learner's clone, with no conflict and no lost edit:
//
//   git fetch origin main && git show FETCH_HEAD:bin/update-clone.js | node -
//
// The clone's own code is an older release's, so this runs from standard input and imports only Node.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** @typedef {Map<string, string>} Tree A file's mode and object id, by path. */
/** @typedef {{ tree: Tree, kept: string[], replaced: string[] }} Merged */

const STEP_FOLDER = /^steps\/(extras\/)?[^/]+\//;
const UNFINISHED = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
};

const scratch = fs.mkdtempSync(join(tmpdir(), "agents-workbook-update-"));
try {
  console.log(updateClone());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}

/** @returns {string} What happened, for the learner. */
function updateClone() {
  process.chdir(git(["rev-parse", "--show-toplevel"]).trim());
  refuseUnfinishedWork();
  const [head = "", release = ""] = git(["rev-parse", "HEAD", "FETCH_HEAD^{commit}"]).split("\n");
  const { version } = JSON.parse(git(["show", `${release}:package.json`]));
  const base = attempt(() => git(["merge-base", head, release]).trim());
  if (!base)
    throw new Error("This repository shares no history with the release. Nothing was changed.");
  if (base === release) return `This clone has workbook ${version} already.`;

  // Committed, staged and unstaged work each get the release, and stay what they were.
  const [old, latest] = [treeOf(base), treeOf(release)];
  const merge = merger(
    old,
    latest,
    JSON.parse(git(["show", `${release}:grader/course/stubs.json`])).files,
  );
  const committed = merge(treeOf(head));
  const stagedBefore = git(["write-tree"]).trim();
  const staged = merge(treeOf(stagedBefore));
  const index = join(scratch, "working-index");
  const onDiskBefore = snapshotOfDisk(stagedBefore, latest, index);
  const onDisk = merge(treeOf(onDiskBefore));

  const backup = backUp([
    ["", onDiskBefore, onDisk.replaced],
    [".staged", stagedBefore, staged.replaced.filter((path) => !onDisk.replaced.includes(path))],
  ]);
  const commit = head === base ? release : mergeCommit(committed.tree, [head, release], version);
  const stagedAfter = written(staged.tree);
  git(["read-tree", "-m", "-u", onDiskBefore, written(onDisk.tree)], { index });
  git(["read-tree", stagedAfter]);
  git(["update-ref", "-m", `update to workbook ${version}`, "HEAD", commit, head]);
  attempt(() => git(["update-index", "-q", "--refresh"]));

  return [
    `Updated to workbook ${version}.`,
    section(
      "Left as you edited them, though this release changes them",
      onDisk.kept,
      `To see the release's version of one: git show ${release.slice(0, 10)}:PATH`,
    ),
    section(
      "Replaced, because your change and the release's overlap",
      onDisk.replaced,
      `Your versions are in ${backup}`,
    ),
    "Next, this installs any new packages and grades your steps: npx -y pnpm grade",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** @returns {void} */
function refuseUnfinishedWork() {
  for (const [marker, command] of Object.entries(UNFINISHED)) {
    if (!fs.existsSync(git(["rev-parse", "--git-path", marker]).trim())) continue;
    throw new Error(
      `A git ${command} is unfinished, so nothing was changed. Finish it, or undo it with ` +
        `\`git ${command} --abort\`. Then run this again.`,
    );
  }
  if (git(["ls-files", "--unmerged"]) === "") return;
  throw new Error(
    "Some files have conflicts, so nothing was changed. `git status` lists them. Resolve them first.",
  );
}

/**
 * In steps/ an edited file is the learner's, whole. Elsewhere both changes are kept where they can
 * be, and the release wins where they cannot, since its grader needs its own files.
 * @param {Tree} old @param {Tree} latest @param {Record<string, string[]>} releasedTexts
 * @returns {(mine: Tree) => Merged}
 */
function merger(old, latest, releasedTexts) {
  return (mine) => {
    const paths = [...new Set([...old.keys(), ...latest.keys(), ...mine.keys()])];
    /** @param {string} path @returns {boolean} */
    const isEdited = (path) => {
      const id = idOf(mine.get(path));
      if (id === idOf(old.get(path))) return false;
      const texts = path.startsWith("steps/") ? releasedTexts[path.slice("steps/".length)] : [];
      return !(id && texts?.length && texts.includes(git(["cat-file", "blob", id])));
    };
    const edited = new Set(paths.filter(isEdited));
    const begun = new Set([...edited].flatMap((path) => STEP_FOLDER.exec(path)?.[0] ?? []));
    /** @type {Merged} */
    const merged = { tree: new Map(), kept: [], replaced: [] };
    for (const path of paths) {
      const [before, own, theirs] = [old.get(path), mine.get(path), latest.get(path)];
      let entry = own;
      if (!edited.has(path)) {
        // The learner's code may import a file that the release has dropped.
        entry = theirs ?? (begun.has(STEP_FOLDER.exec(path)?.[0] ?? "") ? own : undefined);
      } else if (theirs !== before && idOf(theirs) !== idOf(own)) {
        if (path.startsWith("steps/")) {
          if (own && theirs) merged.kept.push(path);
        } else {
          const both = before && own && theirs && withBothChanges(own, before, theirs);
          if (own && !both) merged.replaced.push(path);
          entry = both || theirs;
        }
      }
      if (entry) merged.tree.set(path, entry);
    }
    return merged;
  };
}

/** @param {string[]} entries Own, old and new. @returns {string | undefined} Nothing where they overlap. */
function withBothChanges(...entries) {
  const files = entries.map((entry, side) => {
    const file = join(scratch, `side-${side}`);
    fs.writeFileSync(file, bytesOf(idOf(entry)));
    return file;
  });
  if (attempt(() => git(["merge-file", ...files])) === undefined) return undefined;
  const id = git(["hash-object", "-w", "--no-filters", String(files[0])]).trim();
  return `${entries[2]?.split(" ")[0]} ${id}`;
}

/**
 * The tracked files as they are on disk, and any others that are steps' code or in the release's way.
 * @param {string} staged @param {Tree} latest @param {string} index @returns {string}
 */
function snapshotOfDisk(staged, latest, index) {
  git(["read-tree", staged], { index });
  git(["add", "--update"], { index });
  const twins = [...latest.keys()]
    .filter((path) => STEP_FOLDER.test(path) && path.endsWith(".ts"))
    .flatMap((path) => [".js", ".mjs", ".mts"].map((ending) => path.replace(/\.ts$/, ending)));
  const present = [...latest.keys(), ...twins].filter((path) =>
    attempt(() => !fs.lstatSync(path).isDirectory()),
  );
  git(["update-index", "--add", "-z", "--stdin"], {
    index,
    input: present.map((path) => `${path}\0`).join(""),
  });
  return git(["write-tree"], { index }).trim();
}

/** @param {[ending: string, tree: string, paths: string[]][]} versions @returns {string} */
function backUp(versions) {
  const dir = join(".workbook", "before-update", new Date().toISOString().replaceAll(":", "-"));
  for (const [ending, tree, paths] of versions) {
    for (const path of paths) {
      fs.mkdirSync(dirname(join(dir, path)), { recursive: true });
      fs.writeFileSync(join(dir, path + ending), bytesOf(`${tree}:${path}`));
    }
  }
  return dir;
}

/** @param {Tree} tree @param {string[]} parents @param {string} version @returns {string} */
function mergeCommit(tree, parents, version) {
  const hasIdentity = attempt(() => git(["var", "GIT_COMMITTER_IDENT"]));
  const identity = hasIdentity
    ? []
    : ["-c", "user.name=Agents Workbook", "-c", "user.email=workbook@localhost"];
  const message = ["-m", `Update to workbook ${version}`];
  return git([
    ...identity,
    "commit-tree",
    written(tree),
    ...parents.flatMap((id) => ["-p", id]),
    ...message,
  ]).trim();
}

/** @param {string} id @returns {Tree} */
function treeOf(id) {
  const entries = git(["ls-tree", "-r", "-z", id]).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g);
  return new Map(Array.from(entries, ([, mode, object, path = ""]) => [path, `${mode} ${object}`]));
}

/** @param {Tree} tree @returns {string} */
function written(tree) {
  const index = join(scratch, "index");
  fs.rmSync(index, { force: true });
  const input = [...tree].map(([path, entry]) => `${entry}\t${path}\0`).join("");
  git(["update-index", "-z", "--index-info"], { index, input });
  return git(["write-tree"], { index }).trim();
}

/** @param {string | undefined} entry @returns {string} */
function idOf(entry) {
  return entry?.split(" ")[1] ?? "";
}

/** @param {string} title @param {string[]} paths @param {string} advice @returns {string} */
function section(title, paths, advice) {
  return paths.length > 0 ? [title, ...paths.map((path) => `  ${path}`), advice].join("\n") : "";
}

/** @param {string} object @returns {Buffer} */
function bytesOf(object) {
  return execFileSync("git", ["cat-file", "blob", object], { maxBuffer: Infinity });
}

/** @param {string[]} args @param {{ index?: string, input?: string }} [options] @returns {string} */
function git(args, { index, input } = {}) {
  const env = index ? { ...process.env, GIT_INDEX_FILE: index } : process.env;
  return execFileSync("git", args, {
    env,
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
}

/** @template Result @param {() => Result} work @returns {Result | undefined} */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
