// What a page may ask of the server. Each call takes one value, which is checked before it is used.
import { z } from "zod";
import { currentCourse, stepById } from "../course/course.ts";
import { settingsSchema } from "../services/conversation/record.ts";
import { DECISIONS } from "../services/conversation/settings.ts";
import { MAX_FILE_CHARS, MAX_MESSAGE_CHARS } from "./limits.ts";

const none = z.null().optional();
const name = z.string().min(1).max(300);
const count = z.int().nonnegative();
const text = z.string().max(MAX_FILE_CHARS);
const said = z.string().max(MAX_MESSAGE_CHARS);
const step = name
  .refine((id) => currentCourse().steps.some((one) => one.id === id), "There is no such step.")
  .transform(stepById);
const file = z.object({ path: name, text });
const place = file.extend({ line: count, column: count });

/** Unsaved text. `base` is the version of the file that the edit began from. */
export const draftSchema = file.extend({ id: z.uuid(), base: z.string().max(64), at: count });

const answer = z.union([
  z.strictObject({ say: said }),
  z.strictObject({ refuse: said }),
  z.strictObject({ call: name, args: said }),
  z.strictObject({ error: z.literal(500) }),
  z.literal("fake"),
]);

export const INPUTS = {
  open: z.object({ step, stage: count.optional(), again: z.boolean().optional() }),
  hint: name,
  runExample: z.object({ step, number: count }),
  readStep: step,
  readDoc: z.string().regex(/^[a-z-]+$/),
  readTrace: z.string().regex(/^[\w-]+$/),
  readSolution: step,

  save: file.extend({ step, base: z.string().max(64) }),
  addFile: z.object({ step, name: text.trim() }),
  removeFile: name,
  setAside: file,
  openOutside: z.object({ path: name, line: count }),
  start: z.object({ step, agreed: count }),
  reset: step,
  undo: step,

  keepDraft: draftSchema,
  dropDraft: z.uuid(),
  strayDrafts: z.array(z.uuid()).max(1_000),

  typeErrors: file,
  hover: place,
  completions: place,
  completionDetails: place.extend({ label: name, source: name.optional() }),

  runScript: none,
  openPlayground: z.object({ step, afresh: z.boolean().optional() }),
  sendMessage: z.object({
    text: said.trim().min(1),
    /** For an edited message: how many of the earlier ones to keep. Any other goes after them all. */
    after: count.optional(),
    isPlayed: z.boolean(),
  }),
  changeSettings: settingsSchema,
  decide: z.object({ decision: z.enum(DECISIONS), isPlayed: z.boolean() }),
  answer: z.object({ key: z.string().max(10_000), answer }),
  takeBack: none,
  stopMessage: none,
  saveCues: none,

  listDrills: none,
  readPractice: none,
  replayPractice: none,
  checkPractice: none,
  coach: z.enum(["hint", "answer"]),
};

export type Inputs = typeof INPUTS;
