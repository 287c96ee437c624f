import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { folderOf, type Step, stepOfPath } from "../../course/course.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { fingerprint, isLitter, listFiles, writeFile } from "../../files.ts";
import { pathWithin } from "../../protocol/module-view.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import { makeStateFolder, statePath } from "../../workspace/stored-file.ts";
import { MAX_FILE_CHARS, MAX_FILES, MAX_NAME_CHARS } from "../limits.ts";
import type { DiskFile, ResultOf, StepContents } from "../protocol.ts";
import { inFormOf } from "./line-endings.ts";
import { withPictures } from "./pictures.ts";

/** A name that every system allows, and that is not hidden. */
const FIT_NAME =
  /^(?!\.|node_modules$|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^\p{Cc}<>:"\\|?*]*[^\p{Cc}<>:"\\|?*. ]$/iu;

/** A file of any other kind that is not text, such as a lesson's picture, is nothing to edit. */
const MEANT_AS_TEXT = /\.([cm]?[jt]sx?|json|ya?ml|md|txt|sql|csv)$/i;

/** A module's files, as a page may read and write them. No path and no link leads outside it. */
export class StepFiles {
  constructor(
    private readonly root: string,
    /** Every step shows all the files, as those of a drill do. */
    private readonly isOneDesk = false,
  ) {}

  /** The real path of a file or folder, which need not exist yet. */
  locate(path: string): string {
    if (!isFitPath(path)) {
      throw new UsageError(
        `"${path}" is no name for a file in steps/. Use a plain one, such as helpers.ts or lib/log.ts.`,
      );
    }
    return path.split("/").reduce((dir, name) => {
      const real = followed(join(dir, name));
      if (real !== undefined && pathWithin(this.root, real) !== undefined) return real;
      throw new UsageError(
        `${path} is behind a link that leads out of steps/, so the page leaves it alone.`,
      );
    }, this.root);
  }

  /** The step's lesson, its files, and those that lie in no step. */
  contentsOf(step: Step): StepContents {
    const readme = `${folderOf(step)}/README.md`;
    const paths = listFiles(this.root).filter(
      (path) =>
        (this.isOneDesk || (stepOfPath(path) ?? step) === step) &&
        isFitPath(path) &&
        basename(path) !== "README.md",
    );
    const [current = "", ...outdated] = releasedTexts(readme);
    const own = this.read(readme)?.text;
    const lesson = own && !outdated.includes(own) ? own : current;
    return {
      lesson: withPictures(lesson, (path) => this.#bytesOf(`${folderOf(step)}/${path}`)),
      files: this.#mostWanted(step, paths)
        .flatMap((path) => this.read(path) ?? [])
        .filter(({ path, problem }) => !problem || MEANT_AS_TEXT.test(path)),
    };
  }

  read(path: string): DiskFile | undefined {
    try {
      const bytes = this.#bytesOf(path);
      if (!bytes) return undefined;
      const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
      return { path, text: text.replace(/\r\n?/g, "\n"), version: fingerprint(bytes) };
    } catch (error) {
      const problem =
        error instanceof TypeError ? `${path} is not text in UTF-8.` : messageOf(error);
      return { path, text: "", version: "unreadable", problem };
    }
  }

  /** Writes only over the version that the edit began from. "" stands for a file that is not there. */
  save(path: string, text: string, base: string): ResultOf<"save"> {
    this.locate(path);
    const now = this.read(path);
    if (now?.problem) throw new UsageError(now.problem);
    if (now?.text === text) return { isSaved: true, file: now };
    if ((now?.version ?? "") !== base) return { isSaved: false, file: now };
    this.#write(path, inFormOf(String(this.#bytesOf(path) ?? ""), text));
    return { isSaved: true, file: this.read(path) };
  }

  add(path: string, text = ""): void {
    if (basename(path) === "README.md")
      throw new UsageError("README.md is the name of a lesson. Choose another.");
    if (Buffer.byteLength(path) > MAX_NAME_CHARS)
      throw new UsageError("That name is too long. Choose a shorter one.");
    if (fs.existsSync(this.locate(path))) throw new UsageError(`${path} is there already.`);
    const names = path.split("/");
    for (const [index, name] of names.entries()) {
      if (isLitter(name)) {
        throw new UsageError(
          `"${name}" is named like a backup or a temporary file, which the workbook ignores. Choose another name.`,
        );
      }
      const start = names.slice(0, index + 1).join("/");
      if (fs.statSync(this.locate(start), { throwIfNoEntry: false })?.isFile())
        throw new UsageError(`${start} is a file, so it cannot hold another. Choose another name.`);
    }
    this.#write(path, text);
  }

  /** Gives the path of the copy that is kept. */
  remove(path: string): string {
    const bytes = this.#bytesOf(path);
    if (!bytes) throw new UsageError(`${path} is not there.`);
    const copy = this.setAside(path, bytes);
    fs.rmSync(join(this.root, path));
    return copy;
  }

  /** Keeps a version that is about to be replaced, and gives its path. */
  setAside(path: string, content: string | Buffer): string {
    this.locate(path);
    try {
      makeStateFolder();
      const dir = statePath("set-aside");
      fs.mkdirSync(dir, { recursive: true });
      const own = fs.mkdtempSync(join(dir, `${new Date().toISOString().slice(0, 10)}-`));
      writeFile(own, path, Buffer.from(content));
      return shortPath(join(own, path));
    } catch (error) {
      throw new UsageError(`No copy could be kept, so nothing was changed. ${messageOf(error)}`);
    }
  }

  /** When there are too many: the lesson's own files, the step's code, and then the newest. */
  #mostWanted(step: Step, paths: string[]): string[] {
    const required = Object.keys(step.files).map((name) => `${folderOf(step)}/${name}`);
    const ranked = paths.map((path) => ({
      path,
      rank:
        Number(required.includes(path)) +
        Number(stepOfPath(path) === step && /\.m?[jt]s$/.test(path)),
      time: fs.lstatSync(join(this.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    }));
    ranked.sort((a, b) => b.rank - a.rank || b.time - a.time);
    return ranked
      .slice(0, MAX_FILES)
      .map(({ path }) => path)
      .sort();
  }

  #bytesOf(path: string): Buffer | undefined {
    const file = this.locate(path);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new UsageError(`${path} is not a file.`);
    if (stats.size > MAX_FILE_CHARS) throw tooLarge(path);
    return fs.readFileSync(file);
  }

  #write(path: string, text: string): void {
    const [file, content] = [this.locate(path), Buffer.from(text)];
    if (content.length > MAX_FILE_CHARS) throw tooLarge(path);
    try {
      writeFile(dirname(file), basename(file), content);
    } catch (error) {
      throw new UsageError(`${path} was not saved. ${messageOf(error)}`);
    }
  }
}

function isFitPath(path: string): boolean {
  return path.split("/").every((name) => FIT_NAME.test(name));
}

/** Undefined for a link that leads to nothing, since a write would follow it to anywhere. */
function followed(path: string): string | undefined {
  try {
    return fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
      ? fs.realpathSync(path)
      : path;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? path : undefined;
  }
}

function tooLarge(path: string): UsageError {
  return new UsageError(`${path} is over the limit of 2 MB a file.`);
}
