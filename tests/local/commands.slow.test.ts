import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { makeProject, unwrapped } from "../viewer/project.ts";
import { call, delta, event, mockServer, openStream, says } from "./mock-server.ts";

const VERDICT = says('{"verdict":"support_request"}');
const HANDOFF = says(call("transfer_to_Technical", '{"reason":"how-to","priority":"low"}'));
/** Longer than a process may be idle before it is taken to wait for nothing. */
const SLOW_MS = 4_000;

test("step 8's solution hands off, searches the docs and remembers, on a slow server", async () => {
  const { url, asked } = await mockServer([
    (response) => sleep(SLOW_MS).then(() => VERDICT(response)),
    HANDOFF,
    says(call("search_docs", '{"input":"rotate a key"}')),
    says(call("file_search", '{"query":"rotate an API key"}')),
    (response, { messages }) => says(messages.at(-1).content.split("\n")[0])(response),
    (response, { messages }) => says(messages.at(-1).content)(response),
    VERDICT,
    says("You are welcome."),
  ]);
  const input = "How do I rotate a key?\nThanks";
  const { code, stdout, stderr } = await makeProject().lab(["chat", "--local", url], { input });
  expect(stdout).toContain("Technical> From api-keys.md");
  expect(JSON.stringify(asked.at(-1).messages)).toContain("How do I rotate a key?");
  expect(stderr).not.toContain("money");
  expect(code).toBe(0);
});

test("a weak model's slips are never put down to the learner's code", async () => {
  const dropped = (response) => openStream(response).end(event(delta({ content: "Ha" })));
  const { url } = await mockServer([
    says("It is support!"),
    ...[VERDICT, says(call("delete_account", "{}"))],
    ...[VERDICT, says(call("transfer_to_Technical", '{"reason":'))],
    ...[VERDICT, HANDOFF, says(call("get_service_status", "{service: api}")), says("Sorry.")],
    dropped,
  ]);
  const input = "one\ntwo\nthree\nfour\nfive";
  const { stdout } = await makeProject().lab(["chat", "--step", "4", "--local", url], { input });
  expect(unwrapped(stdout).split("you> ").slice(1)).toEqual(
    [
      /asked for JSON.*model's doing/,
      /invented a tool.*model's doing/,
      /transfer_to_Technical with arguments that are not valid JSON.*model's doing/,
      /get_service_status with arguments that are not valid JSON.*model's doing.*Sorry/,
      /broke off.*server's doing/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(stdout).not.toMatch(/Look at|steps\/0|threw/);
});

test("the learner's own bug is still theirs, and a stream reaches their code as it is written", async () => {
  let open = null;
  const { url } = await mockServer([
    (response) => {
      open = openStream(response);
      open.write(event(delta({ content: "<think>Hmm</think>First" })));
    },
  ]);
  const streamed = `right now?", { stream: true });
    for await (const text of result.toTextStream()) console.log("got", text);
    null.boom;`;
  const project = makeProject({ "01-one-agent/hello-agent.ts": [['right now?");', streamed]] });
  const { child, output, result } = project.start(["run", "1", "--local", url]);
  child.stdout.on(
    "data",
    () => output.stdout.includes("got First") && open.end(event(delta({}, "stop"))),
  );
  const { stderr } = await result;
  expect(unwrapped(stderr)).toMatch(/TypeError.*its thinking.*Look at steps\/01-one-agent/);
});
