import type { EditorState } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import type { Step } from "../../../course/course.ts";
import { MAX_FILE_CHARS } from "../../limits.ts";
import type { DiskFile, Draft } from "../../protocol.ts";
import { ask } from "../shell/connection.ts";
import { dropDraft, keepDraft } from "./drafts.ts";

/** The version of a file that is not there. */
const ABSENT = "";

/** Another version of a file, between which and this page's the learner must choose. */
export interface Rival {
  text: string;
  source: "disk" | "deleted" | "tab";
}

/** One file as this page has it: what is on disk, and what has been typed since. */
export class FileBuffer {
  readonly disk = signal<DiskFile | undefined>(undefined);
  /** Undefined while the page shows what is on disk. */
  readonly #draft = signal<Draft | undefined>(undefined);
  readonly #strays = signal<Draft[]>([]);
  /** Kept while another file is shown, for its cursor and its undo history. */
  editorState?: EditorState;

  readonly text = computed(() => this.#draft.value?.text ?? this.disk.value?.text ?? "");
  readonly isUnsaved = computed(
    () => this.#draft.value !== undefined || this.#strays.value.length > 0,
  );
  readonly rival = computed((): Rival | undefined => {
    const [draft, disk, [stray]] = [this.#draft.value, this.disk.value, this.#strays.value];
    if (stray) return { text: stray.text, source: "tab" };
    if (!draft || draft.base === (disk?.version ?? ABSENT)) return undefined;
    return { text: disk?.text ?? "", source: disk ? "disk" : "deleted" };
  });

  constructor(readonly path: string) {}

  edit(text: string, base = this.#draft.value?.base ?? this.disk.value?.version ?? ABSENT): void {
    if (text === this.disk.value?.text) {
      this.#forget();
      return;
    }
    const id = this.#draft.value?.id ?? crypto.randomUUID();
    this.#draft.value = { id, path: this.path, text, base, at: Date.now() };
    keepDraft(this.#draft.value);
  }

  /** Undefined for a file that has gone. */
  onDisk(file: DiskFile | undefined): void {
    batch(() => {
      if (file?.version !== this.disk.value?.version) this.disk.value = file;
      if (this.#draft.value?.text === file?.text) this.#forget();
      for (const stray of this.#strays.value) if (stray.text === file?.text) this.#dropStray(stray);
    });
  }

  /** Takes over what a closed page left. It gets a new id, in case that page was only cut off. */
  adopt(draft: Draft): void {
    if (!this.#draft.value) this.edit(draft.text, draft.base);
    if (draft.text === this.text.value) dropDraft(draft.id);
    else this.#strays.value = [...this.#strays.value, draft];
  }

  /** Tells a new connection which draft this page holds. */
  resend(): void {
    if (this.#draft.value) keepDraft(this.#draft.value);
  }

  async save(step: Step): Promise<void> {
    const draft = this.#draft.value;
    if (!draft) return;
    if (draft.text.length > MAX_FILE_CHARS)
      throw new Error(`${this.path} is over the limit of 2 MB, so it was not saved.`);
    const { path, text, base } = draft;
    const { isSaved, file } = this.rival.value
      ? { isSaved: false, file: this.disk.value }
      : await ask("save", { step: step.id, path, text, base });
    batch(() => {
      // What was typed meanwhile goes on from the saved text.
      const now = this.text.value;
      this.onDisk(file);
      if (isSaved && now !== text) this.edit(now, file?.version);
      else if (isSaved) this.#forget();
    });
    if (!isSaved)
      throw new Error(`${path} was not saved: it has two versions. Open it, and choose one.`);
  }

  /** Gives the path of the copy that is kept of the version which was not chosen. */
  async choose(side: "mine" | "theirs"): Promise<string | undefined> {
    const [rival, [stray]] = [this.rival.value, this.#strays.value];
    if (!rival) return undefined;
    const version = this.disk.value?.version ?? ABSENT;
    const text = side === "mine" ? rival.text : this.text.value;
    const copy = text ? await ask("setAside", { path: this.path, text }) : undefined;
    batch(() => {
      if (stray && side === "theirs") this.edit(stray.text, stray.base);
      if (stray) this.#dropStray(stray);
      else if (side === "mine") this.edit(this.text.value, version);
      else this.#forget();
    });
    return copy;
  }

  #forget(): void {
    if (this.#draft.value) dropDraft(this.#draft.value.id);
    this.#draft.value = undefined;
  }

  #dropStray(stray: Draft): void {
    dropDraft(stray.id);
    this.#strays.value = this.#strays.value.filter((other) => other !== stray);
  }
}
