import { ensureBuild } from "../../grader/runner/build/current-build.ts";

/** Compiles the workbook before the test files start, so that they do not each do it. */
export async function setup() {
  await ensureBuild();
}
