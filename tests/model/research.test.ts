import { describe, expect, test } from "vitest";
import { z } from "zod";
import { NOT_COVERED } from "../../fixtures/acme/brain/decide.ts";
import { readProductDocs } from "../../fixtures/acme/product-docs.ts";
import { ask } from "./desk.ts";

describe("a researcher", () => {
  const docs = readProductDocs();
  const searchFiles = () => docs.map((doc) => ({ ...doc, fileId: doc.filename, score: 0.5 }));
  const replyTo = (question, options) => ask(question, { searchFiles, ...options }).reply;

  test.each([
    ["How do I verify a webhook signature?", "webhooks.md", "HMAC-SHA256"],
    ["How many times are failed webhooks retried?", "webhooks.md", "eight times"],
    [
      "My colleague left on Friday and took a laptop. How do I rotate an API key?",
      "api-keys.md",
      "choose Rotate",
    ],
    ["What is the rate limit?", "rate-limits.md", "60 requests"],
    ["How do I set up SSO?", "single-sign-on.md", "SAML metadata"],
    ["how do i reset my pasword", "passwords-and-sign-in.md", "Forgot password"],
    ["How can I export my data?", "data-export.md", "Start export"],
    ["How do I invite a team member?", "team-members.md", "pick a role"],
  ])("answers %j from %s", (question, filename, words) => {
    const { text, cites } = replyTo(question);
    expect(text).toContain(words);
    expect(text).toContain(filename);
    expect(cites).toMatchObject([{ filename }]);
  });

  test.each([
    "How do I connect the API to a Kafka cluster?",
    "Can webhooks be sent by fax?",
    "Is there a mobile app?",
  ])("takes no weak hit for an answer to %j", (question) => {
    expect(replyTo(question).text).toBe(NOT_COVERED);
  });

  test("fills a structured output", () => {
    const outputSchema = z.toJSONSchema(
      z.object({ answer: z.string(), source: z.string().nullable(), found: z.boolean() }),
    );
    const outputFor = (question) => JSON.parse(replyTo(question, { outputSchema }).text);
    expect(outputFor("How do I set up SSO?")).toMatchObject({
      source: "single-sign-on.md",
      found: true,
    });
    expect(outputFor("Is there a mobile app?")).toEqual({
      answer: NOT_COVERED,
      source: null,
      found: false,
    });
  });
});
