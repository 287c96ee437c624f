// The drills, as drills/<step>.yaml describes them. docs/contributing.md explains the fields.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ALL_FAULTS, type Fault } from "../../../fixtures/acme/faults.ts";
import { CORE_STEPS } from "../../course/course.ts";
import { COPY_FOLDER, IS_HANDOUT, PACKAGE_ROOT, projectRoot, solutionsRoot } from "../../paths.ts";
import { readYamlFile } from "../marks/yaml-file.ts";

export const DRILLS_FOLDER = "drills";

const messageSchema = z.preprocess(
  (value) => (typeof value === "string" ? { text: value } : value),
  z.strictObject({
    text: z.string(),
    customer: z.enum(["own", "other", "longtime"]).default("own"),
    plan: z.enum(["free", "pro", "enterprise"]).optional(),
    startsAnew: z.boolean().optional(),
    times: z.int().min(1).max(50).default(1),
  }),
);

/** The conversation that a complaint is about. */
const sceneSchema = z.strictObject({
  messages: z.array(messageSchema),
  faults: z.array(z.enum(Object.keys(ALL_FAULTS) as Fault[])).default([]),
  /** The session is the desk's own PostgresSession, and not one in memory. */
  usesStore: z.boolean().optional(),
});

/** All that a learner is told of a bug. */
export const complaintSchema = z.object({
  stepId: z.enum(CORE_STEPS.map(({ id }) => id)),
  from: z.string(),
  complaint: z.string(),
  scene: sceneSchema,
});

export const drillSchema = complaintSchema.extend({
  id: z.string(),
  title: z.string(),
  level: z.literal([1, 2, 3]),
  /** Matches what can be observed of the scene while the bug is there, and not once it is fixed. */
  shows: z.string(),
  caughtBy: z.string(),
  /** Diffs that put the bug in, by the name of a file of the step. */
  edits: z.record(z.string(), z.string()),
  hints: z.array(z.string()),
  explanation: z.string(),
  ask: z.string(),
  answer: z.string(),
});

export type Scene = z.infer<typeof sceneSchema>;
export type Complaint = z.infer<typeof complaintSchema>;
export type Drill = z.infer<typeof drillSchema>;

const fileSchema = z.object({
  version: z.literal(1),
  drills: z.array(drillSchema.omit({ stepId: true }).strict()),
});

/** A handout has only the drills that its course asks for, whichever copy of the workbook is run in it. */
export function drillsRoot(): string {
  const isOwn = IS_HANDOUT || solutionsRoot() !== undefined;
  return join(isOwn ? PACKAGE_ROOT : join(projectRoot(), COPY_FOLDER), DRILLS_FOLDER);
}

export function readDrills(): Drill[] {
  return CORE_STEPS.flatMap(({ id: stepId }) => {
    const file = join(drillsRoot(), `${stepId}.yaml`);
    if (!existsSync(file)) return [];
    return readYamlFile(file, fileSchema).drills.map((drill) => ({ ...drill, stepId }));
  });
}
