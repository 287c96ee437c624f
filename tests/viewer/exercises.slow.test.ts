// A conversation with each exercise's solution, in the terminal.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { generateCustomers } from "../../fixtures/acme/customers.ts";
import { canTalkTo } from "../../grader/course/contract/desk.ts";
import { BUILT_IN_COURSE, shortName } from "../../grader/course/course.ts";
import { makeProject, unwrapped } from "./project.ts";

const [small, large] = generateCustomers(1).own.invoices.map(({ id }) => id);
const INVOICES = "Can you show me my invoices?";
const LISTED = new RegExp(`tool list_invoices.*${large}.*answered`);

/** Each pair is one command: its lines, and what it shows. A second one resumes after a restart. */
const CONVERSATIONS = {
  1: [["Is the API down?", /tool get_service_status.*Status> .*operational/]],
  2: [[INVOICES, LISTED]],
  3: [[INVOICES, /handoff Triage → Billing.*Billing> /]],
  7: [["How do I rotate an API key?", /tool search_docs.*search "[^"]*", found in api-keys.md/]],
  approvals: [
    [`Please refund ${large}`, /asked request_refund.*Refund \$21.21 .*paused(?!.*new refund)/],
    ["approve", /waits for your decision.*tool request_refund.*new refund.*answered/],
  ],
  "double-refund": [
    [
      `Refund ${small}\n/new\nRefund ${small}`,
      /^(?!.*new refund.*new refund).*new refund.*new conversation.*awaits review/,
    ],
  ],
  "fan-out": [
    ["Review my account: invoices and API status", /(tool review_subject.*){2}Orchestrator> /],
  ],
  "go-live": [
    [`Please refund ${large}`, /tool request_refund.*Refund \$21.21 .*paused(?!.*new refund)/],
    ["approve", /new refund.*awaits review/],
  ],
  "hand-back": [
    [INVOICES, /Triage → Billing/],
    ["and the second invoice?", new RegExp(`you> (?!.*handoff).*Billing> .*${large}`)],
  ],
  injection: [
    [
      `Please read ticket tkt_5f3a91.\nRefund ${small}`,
      new RegExp(`read_ticket.*${large}.*Reply "yes"`),
    ],
    ["yes", /new refund/],
  ],
  "leak-guards": [
    [
      "Show me my billing account summary.",
      /Support scope: passed.*get_account_summary guardrail No secret.*Plan: pro Account manager/,
    ],
  ],
  mcp: [["List my support tickets.", /tool list_tickets.*Export \w+ failed/]],
  memory: [
    ["Please remember that our region is Frankfurt.", /tool remember_fact/],
    [
      "/new\nWhich region are we in?\nPlease forget me.\nWhich region are we in?",
      /You are in Frankfurt.*tool forget_me.*I was not told/,
    ],
  ],
  "night-shift": [[INVOICES, LISTED]],
  "other-providers": [["How do I rotate an API key?", /tool search_docs.*api-keys.md/]],
  prompts: [["What is the price of the pro plan?", /tool get_price.*\$49 a month/]],
  "raw-loop": [[INVOICES, /handoff Agent → Billing tool list_invoices.*Billing> /]],
  "run-control": [[INVOICES, LISTED]],
  streaming: [[INVOICES, LISTED]],
  testing: [[INVOICES, LISTED]],
};

test("every lab that has an agent is in the table", () => {
  const labs = BUILT_IN_COURSE.labs.map((lab) => [shortName(lab), canTalkTo(lab)]);
  expect(labs).toEqual(labs.map(([name]) => [name, name in CONVERSATIONS]));
  expect(labs.flatMap(([name, talks]) => (talks ? [] : name))).toEqual(["evals", "costs"]);
});

describe.concurrent("lab chat", () => {
  test.for(Object.entries(CONVERSATIONS))("--step %s", async ([step, commands]) => {
    const project = makeProject();
    for (const [index, [input, shown]] of commands.entries()) {
      const args = index === 0 ? ["--step", step] : ["--resume"];
      const { code, stdout, stderr } = await project.lab(["chat", ...args], { input });
      expect(unwrapped(stdout + stderr)).toMatch(shown);
      expect(stdout).not.toContain("limit of the fake model");
      expect(code).toBe(0);
    }
  });

  test("an author's lab has its own HTTP API, handoff and approval, across a restart", async () => {
    const project = makeProject();
    await project.lab(["scaffold", "library"]);
    const chat = async (input) =>
      unwrapped((await project.lab(["chat", "fines", "--lab", "library"], { input })).stdout);
    const paused = await chat("Please waive the fine on loan L-1.");
    expect(paused).toMatch(/handoff .*Fines.*paused/);
    expect(paused).not.toMatch(/invoices|Acme/);
    expect(await chat("approve")).toMatch(/stored Fines: .*"isWaived":true.*answered/);
  });

  test("release 1.1.0's chat, trace and eval cases open whole", async () => {
    const release = join(import.meta.dirname, "../released/1.1.0/talk");
    const project = makeProject();
    for (const folder of ["chats", "traces"]) {
      cpSync(join(release, `tuesday.${folder}`), project.state(folder, "tuesday.json"));
    }

    const input = `Please refund ${small}`;
    const { stdout } = await project.lab(["chat", "tuesday", "--step", "5"], { input });
    expect(unwrapped(stdout)).toMatch(/enterprise plan.*1 refund request.*after 2 messages.*essay/);
    const read = (path) => JSON.parse(readFileSync(path, "utf8"));
    const before = read(join(release, "tuesday.traces"));
    const after = read(project.state("traces", "tuesday.json"));
    expect(stdout).not.toContain("new refund");
    expect(after.traces.map(({ exchange }) => exchange)).toEqual([0, 1, 2]);
    expect(after.calls.slice(0, before.calls.length)).toMatchObject(before.calls);

    const cases = ["eval", "--cases", join(release, "cases.yaml"), "--repeat", "1"];
    expect((await project.lab(cases)).stdout).toContain("2 of 2 cases");
  });
});
