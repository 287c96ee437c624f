import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { connectTo, startWeb, type Web } from "./support.ts";

const dir = makeTempDir();
const inSteps = (path: string) => join(dir, "steps", path);
const outside = join(dir, "outside");
let web: Web;
let server: Awaited<ReturnType<typeof connectTo>>["server"];

beforeAll(async () => {
  writeSubmission(join(dir, "steps"), {}, "stubs");
  fs.mkdirSync(outside);
  fs.writeFileSync(join(outside, "secret.ts"), "private");
  web = await startWeb(dir);
  ({ server } = await connectTo(web.url));
});
afterAll(async () => {
  await web.stop();
  removeDir(dir);
});

const refusal = (call: Promise<unknown>) => call.then(JSON.stringify, ({ message }) => message);
const save = (path: string, text = "x", base = "") =>
  server.save({ step: "02-context", path, text, base });
const fileAt = async (path: string) =>
  (await server.readStep("02-context")).files.find((file) => file.path === path);

describe("who gets in", () => {
  async function statusesOf(url: string, headers = {}) {
    const [page] = await once(get(url, { headers }), "response");
    page.resume();
    const socket = new WebSocket(url.replace("http", "ws"), { headers });
    const upgrade = await once(socket, "open").then(
      () => 101,
      ({ message }) => Number(/\d+/.exec(message)),
    );
    socket.terminate();
    return [page.statusCode, upgrade];
  }

  test("the printed address does", async () => {
    expect(await statusesOf(web.url, { origin: new URL(web.url).origin })).toEqual([200, 101]);
  });

  test.each([
    ["no token", (url) => [url.replace(/\?.*/, "")]],
    ["a wrong token", (url) => [url.replace(/=.{4}/, "=0000")]],
    ["a longer token", (url) => [`${url}é`]],
    ["the token as a launch code", (url) => [url.replace("token", "code")]],
    ["another Host", (url) => [url, { host: `site.example:${new URL(url).port}` }]],
    ["another Origin", (url) => [url, { origin: "https://site.example" }]],
    ["another port's Origin", (url) => [url, { origin: "http://127.0.0.1:1" }]],
    ["a sandbox's Origin", (url) => [url, { origin: "null" }]],
  ])("%s does not", async (_, request) => {
    expect(await statusesOf(...request(web.url))).toEqual([403, 403]);
  });

  test("no file is served by its path", async () => {
    expect((await fetch(web.url.replace("/?", "/steps/02-context/context.ts?"))).status).toBe(404);
  });

  test("a port that is in use is a wrong call", async () => {
    const { code, stderr } = await runCli(["web", "--no-open", "--port", new URL(web.url).port], {
      cwd: dir,
    });
    expect([code, stderr]).toEqual([2, expect.stringContaining("--port 0")]);
  });
});

describe("what can be read and written", () => {
  test.each([
    "../outside/new.ts",
    "02-context/../../outside/new.ts",
    "..\\outside\\new.ts",
    join(outside, "new.ts"),
    "02-context/.hidden.ts",
    "02-context/node_modules/x.ts",
    "02-context/a\0.ts",
    "02-context/nul.ts",
  ])("%j is no name for a file", async (path) => {
    expect(await refusal(save(path))).toContain("no name for a file");
    expect(fs.readdirSync(outside)).toEqual(["secret.ts"]);
  });

  test.skipIf(process.platform === "win32")("no link leads out of steps/", async () => {
    fs.symlinkSync(join(outside, "secret.ts"), inSteps("02-context/file.ts"));
    fs.symlinkSync(join(outside, "new.ts"), inSteps("02-context/dangling.ts"));
    fs.symlinkSync(outside, inSteps("02-context/folder"));
    fs.rmSync(inSteps("03-triage"), { recursive: true });
    fs.symlinkSync(outside, inSteps("03-triage"));
    const calls = [
      ...["file.ts", "dangling.ts", "folder/new.ts"].map((name) => save(`02-context/${name}`)),
      server.addFile({ step: "02-context", name: "folder/new.ts" }),
      server.removeFile("02-context/folder/secret.ts"),
      server.reset("03-triage"),
      server.readStep("03-triage"),
    ];
    for (const message of await Promise.all(calls.map(refusal)))
      expect(message).toContain("leads out of steps/");
    expect(JSON.stringify(await server.readStep("02-context"))).not.toContain("private");
    expect(fs.readdirSync(outside)).toEqual(["secret.ts"]);
    expect(fs.readFileSync(join(outside, "secret.ts"), "utf8")).toBe("private");
  });

  test("a save keeps a BOM and CRLF, and never goes over a version that it has not seen", async () => {
    const path = "02-context/windows.ts";
    fs.writeFileSync(inSteps(path), "\uFEFFa\r\nb\r\n");
    const { text, version } = await fileAt(path);
    expect(text).toBe("a\nb\n");
    expect(await save(path, "a\nc\n", version)).toMatchObject({ isSaved: true });
    expect(await save(path, "late", version)).toMatchObject({
      isSaved: false,
      file: { text: "a\nc\n" },
    });
    expect(web.read(path)).toBe("\uFEFFa\r\nc\r\n");
  });

  test.skipIf(process.platform === "win32").each([0o755, 0o600, 0o666])(
    "a save keeps the mode %i",
    async (mode) => {
      const path = `02-context/mode-${mode}.ts`;
      fs.writeFileSync(inSteps(path), "a");
      fs.chmodSync(inSteps(path), mode);
      await save(path, "b", (await fileAt(path)).version);
      expect([web.read(path), fs.statSync(inSteps(path)).mode & 0o777]).toEqual(["b", mode]);
    },
  );

  test.each([
    [" ", "needs a name"],
    ["notes.bak", "named like a backup"],
    ["old.tmp/a.ts", "named like a backup"],
    ["context.ts/a.ts", "context.ts is a file"],
    ["context", "is there already"],
    ["lib/", "no name for a file"],
    ["a".repeat(400), "too long"],
  ])("a new file's bad name is explained (%#)", async (name, reason) => {
    expect(await refusal(server.addFile({ step: "02-context", name }))).toContain(reason);
  });

  test("among hundreds of files, the step's own and a new one are listed", async () => {
    fs.mkdirSync(inSteps("04-guardrail/assets"));
    for (let i = 0; i < 250; i++) fs.writeFileSync(inSteps(`04-guardrail/assets/${i}.txt`), "");
    const added = await server.addFile({ step: "04-guardrail", name: "z.md" });
    expect((await server.readStep("04-guardrail")).files.map(({ path }) => path)).toEqual(
      expect.arrayContaining(["04-guardrail/guardrail.ts", added]),
    );
  });

  test("a lesson comes with its own pictures, and with no others", async () => {
    fs.writeFileSync(inSteps("05-tracing/a.png"), "own");
    fs.writeFileSync(join(dir, "b.png"), "other");
    fs.writeFileSync(inSteps("05-tracing/README.md"), "![A](./a.png) ![B](../../b.png)");
    expect((await server.readStep("05-tracing")).lesson).toBe(
      `![A](data:image/png;base64,${btoa("own")}) ![B](../../b.png)`,
    );
  });

  test("a picture is no file to edit", async () => {
    fs.writeFileSync(inSteps("02-context/a.png"), Buffer.from([0x89, 0x50]));
    expect(await fileAt("02-context/a.png")).toBeUndefined();
  });

  test("git is told to ignore the folder with the token", () => {
    expect(fs.readFileSync(join(dir, ".workbook/.gitignore"), "utf8")).toBe("*\n");
  });

  test("a file that is not UTF-8 is never written over", async () => {
    const path = "02-context/latin.ts";
    fs.writeFileSync(inSteps(path), Buffer.from("café", "latin1"));
    expect(await refusal(save(path, "x", (await fileAt(path)).version))).toContain(
      "not text in UTF-8",
    );
  });

  test("sizes are limited, and bad calls leave the server running", async () => {
    expect(await refusal(save("02-context/big.ts", "é".repeat(2 ** 20 + 1)))).toContain("2 MB");
    expect(await refusal(server.readTrace("../progress"))).toContain("refused");
    expect(await refusal(server.$call("constructor"))).toContain("not found");
    for (const message of ["null", "{", "x".repeat(15 * 2 ** 20)]) {
      const { socket } = await connectTo(web.url);
      socket.on("error", () => {}).send(message);
      await new Promise((resolve) => socket.on("close", resolve));
    }
    expect(await server.readDoc("browser")).toContain("pnpm lab web");
  });

  test("a draft is another page's to take only once its own has closed", async () => {
    const other = await connectTo(web.url);
    const draft = { id: randomUUID(), path: "02-context/a.ts", text: "half", base: "", at: 1 };
    await other.server.keepDraft(draft);
    expect(await server.strayDrafts([draft.id])).toEqual({ drafts: [], held: [draft.id] });
    other.socket.close();
    await expect
      .poll(() => server.strayDrafts([]), { timeout: 60_000 })
      .toMatchObject({ drafts: [draft] });
  });
});
