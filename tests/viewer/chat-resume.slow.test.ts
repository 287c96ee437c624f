import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generateCustomers } from "../../fixtures/acme/customers.ts";
import { makeProject, unwrapped, whenPrinted } from "./project.ts";

const { own } = generateCustomers(1);

test("a killed chat resumes with its history and its refunds", async () => {
  const project = makeProject();
  const first = project.start(["chat", "refunds"]);
  first.child.stdin.write(`Show me my invoices\nRefund ${own.invoices[0].id}\n`);
  await whenPrinted(first, "new refund");
  const second = await project.lab(["chat"]);
  expect(second.code).toBe(2);
  expect(unwrapped(second.stderr)).toContain("Another chat is using");
  first.child.kill("SIGKILL");
  await first.result;

  const input = `and the second invoice?\nRefund ${own.invoices[0].id}\n`;
  const { code, stdout } = await project.lab(["chat", "--resume"], { input });
  expect(code).toBe(0);
  const [opening, followUp, repeat] = stdout.split("you> ");
  expect(opening).toContain("1 refund request");
  expect(followUp).toContain(own.invoices[1].id);
  expect(repeat).toContain(/ref_\w+/.exec(first.output.stdout)[0]);
  expect(repeat).not.toContain("new refund");

  const trace = JSON.parse(readFileSync(project.state("traces", "refunds.json"), "utf8"));
  expect(trace.traces).toHaveLength(4);
  const callIds = trace.calls.at(-1).items.flatMap((i) => (i.type === "call" ? i.callId : []));
  expect(callIds.length).toBeGreaterThan(5);
  expect(new Set(callIds).size).toBe(callIds.length);

  const changed = await project.lab(["chat", "refunds", "--customer", "other"]);
  expect(changed.code).toBe(2);
  expect(changed.stderr).toContain("--customer own");
});
