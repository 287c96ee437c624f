import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.ts";
import {
  readStored,
  removeStored,
  statePath,
  storedNames,
  writeStored,
} from "../../workspace/stored-file.ts";
import { draftSchema } from "../inputs.ts";
import type { Draft, ResultOf } from "../protocol.ts";

const VERSION = 1;
const MAX_DRAFTS = 500;
const schema = draftSchema.extend({ version: z.literal(VERSION) });

/** Unsaved text, kept in .workbook/drafts until it is saved or given up. */
export class Drafts {
  /** The open page that last wrote each. */
  readonly #holders = new Map<string, object>();

  /** Each folder of work has its own, since the same paths occur in all. */
  constructor(private readonly dir = statePath("drafts")) {}

  keep(draft: Draft, page: object): void {
    if (!this.#holders.has(draft.id) && storedNames(this.dir).length >= MAX_DRAFTS) {
      throw new UsageError(`There are ${MAX_DRAFTS} unsaved texts already.`);
    }
    this.#holders.set(draft.id, page);
    writeStored(this.#fileOf(draft.id), { version: VERSION, ...draft });
  }

  drop(id: string): void {
    this.#holders.delete(id);
    removeStored(this.#fileOf(id), VERSION);
  }

  /** A damaged draft, or one of a newer version, stays where it is. */
  strays(asked: string[]): ResultOf<"strayDrafts"> {
    const drafts = storedNames(this.dir).flatMap((id) => {
      try {
        return this.#holders.has(id) ? [] : readStored(this.#fileOf(id), VERSION, schema);
      } catch {
        return [];
      }
    });
    return { drafts, held: asked.filter((id) => this.#holders.has(id)) };
  }

  release(page: object): void {
    for (const [id, holder] of this.#holders) if (holder === page) this.#holders.delete(id);
  }

  #fileOf(id: string): string {
    return join(this.dir, `${id}.json`);
  }
}
