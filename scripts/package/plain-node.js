// check-package.ts type-checks this and runs it, in a project that has installed the package.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { show } from "agents-workbook/kit";
import { startFakeOpenAI } from "agents-workbook/testing";

const api = await startFakeOpenAI({ cues: [{ when: "hello", turns: [{ say: "Hi." }] }] });
const response = await fetch(`${api.url}/responses`, {
  method: "POST",
  headers: { authorization: "Bearer any", "content-type": "application/json" },
  body: JSON.stringify({ model: "any", input: "hello" }),
});
assert.match(await response.text(), /"text":"Hi\."/);
assert.equal(api.requests[0]?.body?.input, "hello");
// @ts-expect-error The types know a turn's fields.
assert.throws(() => api.cue({ turns: [{ sya: "Hi." }] }), /sya: unknown field/);
await api.close();

assert.equal(show("Hi."), '"Hi."');
// @ts-expect-error The kit has types too.
assert.equal(show("Hi.").size, undefined);

const watchedImport = `
  import { register } from "node:module";
  register("./loaded-modules.js", ${JSON.stringify(import.meta.url)});
  await import("agents-workbook/testing");`;
execFileSync(process.execPath, ["--input-type=module", "--eval", watchedImport]);
