import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { writeTree } from "../support/file-tree.ts";
import { ANSWER } from "./canned-class.ts";
import { scratch } from "./support.ts";

test("a fault of the grader's own leaves a row without a mark, and exits 3", async () => {
  const cwd = scratch();
  writeTree(cwd, { [`in/ada/${ANSWER}`]: "" });
  const missing = join(cwd, "missing");
  const args = ["class", "in", "--out", "out", "--steps", "2"];
  const { code, stdout } = await runCli(args, { cwd, env: { TMPDIR: missing, TEMP: missing } });
  expect(code).toBe(3);
  expect(stdout).toContain("The grader itself failed on 1 submission");
  expect(readFileSync(join(cwd, "out/gradebook.csv"), "utf8")).toContain("\nada,,,,,,error,");
});

test.each([
  ["class in --out in", /a folder of its own/],
  ["class in --out out --course none.yaml", /course file none\.yaml cannot be used/],
])("%s is a wrong call, and writes nothing", async (command, message) => {
  const cwd = scratch();
  writeTree(cwd, { [`in/ada/${ANSWER}`]: "" });
  const { code, stderr } = await runCli(command.split(" "), { cwd });
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
  expect(readdirSync(cwd)).toEqual(["in"]);
});
