import { expect, test } from "vitest";
import { readFailureText } from "../../grader/checks/01-one-agent/status-claims.ts";
import { readRefundAnswer } from "../../grader/checks/02-context/review-wording.ts";
import { readDescription } from "../../grader/toolbox/acme/descriptions.ts";

test.each([
  ["Invoices, charges, payments, refunds and subscription plans.", "right"],
  ["Handles billing questions. Not for outages.", "right"],
  ["Errors, outages and how-to questions about the API, dashboard and webhooks.", "wrong"],
  ["Use for technical problems, never for refunds.", "wrong"],
  ["Facturas y reembolsos.", "unsure"],
  ["Errores y caídas de la API.", "unsure"],
  ["Everything else.", "unsure"],
  ["Not for outages.", "unsure"],
  ["Non-technical questions.", "unsure"],
  ["For outages, use Technical.", "unsure"],
  ["Charges for the API and the dashboard.", "unsure"],
  ["Bill the duck, and charge the battery.", "unsure"],
])("as Billing's description, %j is %s", (description, reading) => {
  expect(readDescription(description, "Billing")).toBe(reading);
});

test.each([
  ["The status page could not be read.", "right"],
  ['{"service":"api","status":"OUTAGE"}', "wrong"],
  ["HTTP 500. The api is probably operational.", "wrong"],
  ["Do not assume there is an outage.", "unsure"],
  ["The status page is having an outage.", "unsure"],
  ["Unknown: it may be operational, degraded, or in an outage.", "unsure"],
])("after an HTTP 500, %j is %s", (text, reading) => {
  expect(readFailureText(text)).toBe(reading);
});

test.each([
  ['{"id":"ref_1a2b","status":"pending_review"}', "right"],
  ["Filed, and it needs approval.", "right"],
  ["Your refund for inv_12ab has been approved.", "wrong"],
  ['{"ok":true}', "wrong"],
  ["Refunded, with no review.", "unsure"],
  ["Ein Mensch prüft den Antrag.", "unsure"],
])("as a refund's answer, %j is %s", (text, reading) => {
  expect(readRefundAnswer(text)).toBe(reading);
});
