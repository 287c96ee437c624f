import { expect, test, vi } from "vitest";
import { readDoc } from "../../grader/web/server/manual.ts";
import { linkTarget } from "../../grader/web/ui/lesson/links.ts";

// It reads the page as it loads.
vi.mock("../../grader/web/ui/shell/route.ts", () => ({}));

test.each([
  ["../fixtures/openai/README.md#scripts", "docs/testing.md", "## Scripts"],
  ["API.md", "docs/library.md", "## What it refuses"],
])("in the browser, %s opens the library's page", (href, from, heading) => {
  const [, , name] = linkTarget(href, from).split("/");

  expect(readDoc(name)).toContain(heading);
});
