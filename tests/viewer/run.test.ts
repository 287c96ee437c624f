import { describe, expect, test } from "vitest";
import { makeProject, unwrapped, whenPrinted } from "./project.ts";

const SCRIPT = "01-one-agent/hello-agent.ts";

describe.concurrent("lab run", () => {
  test("prints what the script prints, and saves its trace", async () => {
    const project = makeProject();
    const { code, stdout, stderr } = await project.lab(["run", "1"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/dashboard.*\n2 requests, \d+ input tokens/);
    expect(stderr).toContain("pnpm lab trace 1-run");
    expect((await project.lab(["trace", "1-run"])).stdout).toContain("function get_service_status");
  });

  test("waits for work that the script did not await", async () => {
    const project = makeProject({ [SCRIPT]: 'setTimeout(() => console.log("late"), 50);' });
    expect(await project.lab(["run"])).toMatchObject({ code: 0, stdout: "late\n" });
  });

  test.for([
    ["a throw", '\nthrow new Error("boom");', "boom", `${SCRIPT}:2`],
    ["a syntax error", "\n\nconst = 1;", "Expected identifier", `${SCRIPT}:3`],
    ["a stub", 'throw new Error("TODO: write it");', "Reached TODO", `${SCRIPT}:1`],
    ["a promise that never settles", "await new Promise(() => {});", "never settles", SCRIPT],
    ["an exit code", "process.exit(4);", "exit code 4", ""],
  ])("explains %s", async ([, source, cause, place]) => {
    const project = makeProject({ [SCRIPT]: source });
    const { code, stderr } = await project.lab(["run", "1"]);
    expect(code).toBe(1);
    expect(unwrapped(stderr)).toContain(cause);
    expect(stderr).toContain(place);
    expect(project.leftovers()).toEqual([]);
  });

  test("Ctrl-C ends an endless loop, and leaves nothing behind", async (context) => {
    context.skip(process.platform === "win32", "Windows cannot send a process SIGINT.");
    const project = makeProject({ [SCRIPT]: 'console.log(process.pid, "looping");\nfor (;;);' });
    const running = project.start(["run", "1"]);
    await whenPrinted(running, "looping");
    running.child.kill("SIGINT");
    const { code, stdout } = await running.result;
    expect(code).toBe(130);
    expect(() => process.kill(Number.parseInt(stdout, 10), 0)).toThrow("ESRCH");
    expect(project.leftovers()).toEqual([]);
  });

  test("a step that has no script is a wrong call", async () => {
    const { code, stderr } = await makeProject().lab(["run", "4"]);
    expect(code).toBe(2);
    expect(stderr).toContain("pnpm lab chat");
  });
});
