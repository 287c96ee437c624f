import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { startCli } from "../support/cli.ts";
import { makeTempDir, writeSubmission } from "../support/submission.ts";
import { whenPrinted } from "../viewer/project.ts";

test.skipIf(process.platform === "win32")(
  "watch ends on SIGTERM after its folder is removed and its output is closed",
  async () => {
    const dir = makeTempDir();
    writeSubmission(join(dir, "steps"), {}, "stubs");
    const watch = startCli(["watch", "1"], { cwd: dir });
    const { child } = watch;
    onTestFinished(
      () => void [child.kill("SIGKILL"), rmSync(dir, { recursive: true, force: true })],
    );
    await whenPrinted(watch, "Waiting for a save");
    rmSync(join(dir, "steps"), { recursive: true });
    child.stdout.destroy();
    child.stderr.destroy();
    await sleep(50);
    child.kill("SIGTERM");
    await expect.poll(() => child.exitCode, { timeout: 30_000 }).not.toBeNull();
  },
);
