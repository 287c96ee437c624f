import { expect, test } from "vitest";
import { transform } from "../../grader/course/transform.ts";
import { treeOf } from "../../scripts/processes/process-tree.ts";

test.skipIf(process.platform !== "linux")(
  "files compile after esbuild's process has died",
  async () => {
    await transform("", {});
    const [, compiler] = treeOf(process.pid);
    process.kill(compiler, "SIGKILL");
    const results = await Promise.all(["a", "b"].map((name) => transform(name, {})));
    expect(results.map(({ code }) => code)).toEqual(["a;\n", "b;\n"]);
  },
);
