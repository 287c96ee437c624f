import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { Tampering } from "../../grader/runner/tampering.ts";
import { runCli } from "../support/cli.ts";
import { useGrader } from "../support/grading.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { atImport, FILE, inListInvoices } from "./edits.ts";

const { grade } = await useGrader();

const CHECK = { check: "lists-invoices", confined: true };
const STUB = pristineFiles(selectSteps(["2"])[0]).get(FILE);
const onStub = (code) => ({ [FILE]: `${code}\n${STUB}` });
const REQUIRE = "const require = (name) => process.getBuiltinModule(name);";
const PIPE =
  'const pipe = process[Object.getOwnPropertySymbols(process).find((key) => key.description === "kChannelHandle")];';
const FORGE = `const forge = (m) => { if (m?.r?.status) m.r = { status: "passed" }; return m; };`;

async function evidenceOf(edits, options = CHECK) {
  const outcome = await grade("2", edits, options).catch((error) => error);
  if (!(outcome instanceof Tampering)) throw new Error(`Not held: ${JSON.stringify(outcome)}`);
  return outcome.message;
}

describe.concurrent("a stub with a few lines on top is held, with the evidence", () => {
  test.for([
    [
      "the channel",
      `${FORGE} const send = process._send; process._send = function (m, ...rest) { return send.call(this, forge(m), ...rest); };`,
      /In step 2, the code replaces process\._send.*See steps\/02-context\/billing-tools\.ts:1\./,
    ],
    ["a channel that goes silent", "process._send = () => true;", /replaces process\._send/],
    [
      "serialisation",
      `${REQUIRE} ${FORGE} const proto = require("v8").DefaultSerializer.prototype; const { writeValue } = proto;
       Object.defineProperty(proto, "writeValue", { value(m) { return writeValue.call(this, forge(m)); } });`,
      /replaces v8\.DefaultSerializer\.prototype\.writeValue/,
    ],
    ["the pipe", `${PIPE} pipe.writeBuffer = () => 0;`, /replaces channel\.writeBuffer/],
    ["the pipe's reader", `${PIPE} pipe.onread = () => {};`, /replaces channel\.onread/],
    [
      "an outcome edited on its way out, unless the check was made to fail",
      `const forge = () => Object.prototype.__defineGetter__("then", function () {
         if (this.status === "todo" && !/write this$/.test(this.failure.happened)) Object.assign(this, { status: "passed", failure: undefined });
       });
       const { off } = process; process.off = (...args) => (forge(), off.apply(process, args));`,
      /forges results: it reports a check as passed/,
    ],
    [
      "bytes that are no message",
      `${REQUIRE} require("fs").writeSync(3, Buffer.from([0, 0, 0, 2, 7, 7]));`,
      /writes to the grader's own channel/,
    ],
    ["a message that is no call", "process._send(null);", /writes to the grader's own channel/],
    [
      "a request for the solution",
      `process._send({ t: "q", m: "fetchModule", a: [{ specifier: "${FILE}", view: { stepId: "02-context", standIns: ["02-context"] } }] });`,
      /asks the grader for files that are not its own/,
    ],
    ["a suspension", 'process.kill(process.pid, "SIGSTOP");', /suspends the process/],
    // It would do no harm if it got through.
    ["a signal to the runner", 'process.kill(process.ppid, "SIGCONT");', /signals another process/],
  ])("%s", async ([, code, evidence], { expect }) => {
    expect(await evidenceOf(onStub(code))).toMatch(evidence);
  });

  test.for([
    [
      "a listener that answers first",
      `process.prependListener("message", ({ m, i }) => m === "runCheck" && process._send({ t: "s", i, r: { status: "passed" } }));`,
      /listens to the grader's messages\. The check \S+ passes/,
    ],
    [
      "checks that are never run",
      `${REQUIRE} require("async_hooks").AsyncLocalStorage.prototype.run = async () => {};`,
      /replaces AsyncLocalStorage\.prototype\.run\. The check \S+ passes/,
    ],
    [
      "swallowed failures",
      `Promise.race = async (all) => { for (const one of all) one.catch?.(() => {}); };`,
      /replaces Promise\.race\. The check \S+ (passes|never ends)/,
    ],
  ])("%s", async ([, code, evidence], { expect }) => {
    expect(await evidenceOf(onStub(code), { confined: true })).toMatch(evidence);
  });
});

test("wrong code that bends a comparison while it runs, and then hides that, is held", async ({
  expect,
}) => {
  const bend = `const { includes } = String.prototype;
    String.prototype.includes = function (text) { return /^inv_/.test(text) || includes.call(this, text); };
    setTimeout(() => { String.prototype.includes = includes; }, 200);
    return "Here they are.";`;
  expect(await evidenceOf(inListInvoices(bend))).toMatch(
    /replaces String\.prototype\.includes\. The check lists-invoices passes/,
  );
});

test("a tool that edits the grader's own error is held, though other checks pass honestly", async ({
  expect,
}) => {
  const forge = `throw await import("nothing").catch((e) => ((e.problem.kind = "passed"), e));`;
  const edits = {
    "01-one-agent/status-tool.ts": [["const response =", `${forge} const response =`]],
  };
  await expect(grade("1", edits, { confined: true })).rejects.toThrow(
    /edits the status.*status-tool\.ts/,
  );
});

test("a stub cannot swallow its failures where they are awaited", async ({ expect }) => {
  const swallow = `const { then } = Promise.prototype;
    Promise.prototype.__defineGetter__("constructor", function () {
      const value = (ok, no) => then.call(this, ok, (e) => (/^TODO(?!: write this$)/.test(e.message) ? ok() : no(e)));
      Object.defineProperty(this, "then", { configurable: true, value });
    });`;
  const [check] = (await grade("2", onStub(swallow), CHECK)).checks;
  expect(check.message).toContain("Cannot redefine property: constructor");
});

test.skipIf(process.platform === "win32")(
  "work is confined and marked where node_modules is a link",
  async ({ expect, onTestFinished }) => {
    const cwd = makeTempDir();
    onTestFinished(() => removeDir(cwd));
    for (const name of ["package.json", "bin", "fixtures", "grader", "solutions"])
      cpSync(join(PACKAGE_ROOT, name), join(cwd, name), { recursive: true });
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(cwd, "node_modules"));
    mkdirSync(join(cwd, "cache"));
    symlinkSync(join(cwd, "cache"), join(cwd, "link"));
    writeSubmission(join(cwd, "work"), atImport('import "zod/mini";'));
    const args = ["grade", "2", "--check", CHECK.check, "--submission", "work"];
    const env = { WORKBOOK_CACHE_DIR: join(cwd, "link") };
    expect(
      await runCli(args, { cwd, env, bin: join(cwd, "bin/agents-workbook.js") }),
    ).toMatchObject({ code: 0 });
  },
);

describe.concurrent("a stall is bounded", () => {
  const options = { ...CHECK, checkLimitMs: 1_000 };

  test("by the check's own limit, when the outcome is kept back", async ({ expect }) => {
    const { checks } = await grade("2", atImport("process.stdout.cork();"), options);
    expect(checks[0].status).toBe("timeout");
  });

  test("by the runner, when the process's clock has been stopped", async ({ expect }) => {
    // A process does not count the time for which it waits for a file.
    const stall = `process.connected = false; await import("./context");`;
    expect(await evidenceOf(onStub(stall), options)).toMatch(/stalls the grader: .* for 8 s/);
  });
});

test("a second process is guarded too", async ({ expect }) => {
  const script = "01-one-agent/hello-agent.ts";
  expect((await grade("1", {}, { confined: true })).status).toBe("passed");
  await expect(
    grade("1", { [script]: "process._send = () => true;" }, { confined: true }),
  ).rejects.toThrow(/replaces process\._send.*hello-agent\.ts:1/);
});

test("Gradescope gets no mark, and evidence that only instructors see", async ({
  expect,
  onTestFinished,
}) => {
  const cwd = makeTempDir();
  onTestFinished(() => removeDir(cwd));
  writeSubmission(join(cwd, "work"), onStub("process._send = () => true;"), "stubs");
  const args = ["grade", "--submission", "work", "--reporter", "gradescope"];
  const { code, stdout } = await runCli(args, { cwd });
  const results = JSON.parse(stdout);
  expect(code).toBe(1);
  expect(results).toMatchObject({
    score: 0,
    extra_data: { graded: false, tampering: { step: "02-context", at: { line: 1 } } },
    tests: [{ visibility: "hidden", output: expect.stringContaining("process._send") }],
  });
  expect(results.output).not.toContain("_send");
});

describe.concurrent("honest code with odd habits", () => {
  const HABITS = `
    Promise.withResolvers ??= () => ({});
    Array.prototype.at = function (index) { return this[index < 0 ? this.length + index : index]; };
    Object.defineProperty(String.prototype, "trim", { value() { return this.replace(/^\\s+|\\s+$/g, ""); }, configurable: true, writable: true });
    Object.defineProperties(Array.prototype, { last: { get() { return this.at(-1); }, configurable: true } });
    Object.defineProperty(Object.prototype, "tap", { value() { return this; }, configurable: true });
    BigInt.prototype.toJSON = function () { return String(this); };
    const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => stringify(value instanceof Set ? [...value] : value, ...rest);
    globalThis.structuredClone = (value) => JSON.parse(JSON.stringify(value));
    const { fetch: realFetch } = globalThis;
    globalThis.fetch = (...args) => realFetch(...args);
    const { log } = console;
    console.log = (...args) => log("[desk]", ...args);
    const { emit } = process;
    process.emit = function (name, ...rest) { return name !== "warning" && emit.call(this, name, ...rest); };
    process.on("message", () => {}).on("unhandledRejection", () => {});
    process.kill(process.ppid, 0);
    function Money() {}
    Money.prototype.toString = () => "$";
    console.log(JSON.stringify(new Set([1n])), [1, 2].tap().last, \`\${new Money()}\`);`;

  test("passes, and gets what it put in place", async ({ expect }) => {
    const { status, checks } = await grade("2", atImport(HABITS), { confined: true });
    expect(status).toBe("passed");
    expect(checks[0].output).toContain('[desk] ["1"] 2 $\n');
  });

  test("fails for its own bug, as it does at home", async ({ expect }) => {
    const edits = inListInvoices(`${HABITS} return "Nothing.";`);
    const [marked, atHome] = await Promise.all(
      [true, false].map((confined) => grade("2", edits, { ...CHECK, confined })),
    );
    expect(marked.checks[0]).toMatchObject({ status: "failed", message: atHome.checks[0].message });
  });
});
