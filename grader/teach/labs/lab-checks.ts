import { z } from "zod";
import type { LabDescription } from "../../course/own-lab.ts";
import { LEARNER_PACKAGES } from "../../course/packages.ts";
import { digestOf } from "../../files.ts";
import { CHECK_LIMIT_MS } from "../../protocol/checks.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import { withGrader } from "../../runner/grader.ts";
import { cached } from "../cached.ts";

export const CHECKS_FILE = "checks.ts";
export const LAB_ID = /^[a-z][a-z0-9-]{0,59}$/;

const ANSWERS = /^(solution|alternatives|wrong)\//;
const MAX_CHECK_LIMIT_MS = 120_000;

const description = z.object({
  step: z.object(
    {
      id: z.string().regex(LAB_ID, "must be in lower case with hyphens, such as order-tracking"),
      title: z.string().min(1),
      minutes: z.number().optional(),
      files: z
        .record(
          z.string().regex(/^[\w-]+\.ts$/),
          z.array(z.string()),
          "must be named like answer.ts",
        )
        .refine((files) => Object.keys(files).length > 0, "must name a file"),
      after: z
        .int("must be a step's number")
        .min(1, "must be from 1 to 8")
        .max(8, "must be from 1 to 8")
        .optional(),
      checkLimitMs: z
        .number("must be a number")
        .min(1000, "must be 1000 or more")
        .max(MAX_CHECK_LIMIT_MS, `must be ${MAX_CHECK_LIMIT_MS} or less`)
        .optional(),
      packages: z.array(z.string()).optional(),
      talks: z.boolean(),
      usesPostgres: z.literal(true).optional(),
    },
    "must be exported: the result of defineStep()",
  ),
  checks: z
    .array(
      z.object({
        id: z.string().regex(/^[\w-]+$/, "must be letters, digits and hyphens"),
        title: z.string().min(1),
        required: z.boolean(),
        stage: z.int("must be a whole number").min(1, "must be 1 or more").optional(),
        unmarked: z.literal(true, "must be true, or left out").optional(),
        hints: z.array(z.string(), "must list a hint or more").min(1),
      }),
      "must be exported: an array of Check",
    )
    .refine(
      (checks) => checks.some(({ required }) => required),
      "must hold a check that is not a stretch",
    )
    .refine(
      (checks) => new Set(checks.map(({ id }) => id)).size === checks.length,
      "must not repeat an id",
    ),
});

/** The checks and all that they import, but for what the grader's process has already. */
export async function compileChecks(dir: string): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    absWorkingDir: dir,
    entryPoints: [CHECKS_FILE],
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    external: ["agents-workbook/kit", "msw", ...LEARNER_PACKAGES],
    tsconfigRaw: {},
    logLevel: "silent",
    metafile: true,
    write: false,
  });
  const leak = Object.keys(metafile.inputs).find((path) => ANSWERS.test(path));
  if (leak)
    throw new Error(
      `${CHECKS_FILE} imports ${leak}, which would then be handed out. Import only its types.`,
    );
  return outputFiles[0]?.text ?? "";
}

/** Only a child can run the checks' module, since it loads the SDK. */
export async function describeChecks(code: string): Promise<LabDescription> {
  const { key } = await ensureBuild();
  return cached(`labs/${digestOf(code)}`, key, async () => {
    const { data, error } = description.safeParse(await describeInChild(code));
    if (data) return data;
    const faults = error.issues.map(
      ({ path, message }) => `In ${CHECKS_FILE}, \`${path.join(".")}\` ${message}.`,
    );
    throw new Error(faults.join("\n"));
  });
}

function describeInChild(code: string): Promise<unknown> {
  return withGrader({}, async ({ processes }) => {
    const child = processes.take({});
    await child.ready;
    const supervision = { work: `Loading ${CHECKS_FILE}`, limitMs: CHECK_LIMIT_MS };
    const ending = await child.supervise((peer) => peer.describeLab(code), supervision);
    await processes.stop(child);
    if ("problem" in ending) throw new Error(ending.problem.text);
    if ("error" in ending.outcome)
      throw new Error(`${CHECKS_FILE} did not load. ${ending.outcome.error}`);
    return ending.outcome;
  });
}
