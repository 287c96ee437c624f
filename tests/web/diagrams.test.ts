import { expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { parseFlowchart } from "../../grader/web/ui/lesson/flowchart.ts";

test("a flowchart's shapes, labels and arrows are read", () => {
  const source = `flowchart LR
    a([In]) --> b{"run()"}
    b -.->|no<br>way| c[(Rows)]
    c --> a`;
  expect(parseFlowchart(source)).toEqual({
    direction: "LR",
    nodes: [
      { id: "a", label: "In", kind: "message" },
      { id: "b", label: "run()", kind: "guardrail" },
      { id: "c", label: "Rows", kind: "store" },
    ],
    edges: [
      { from: "a", to: "b", isDashed: false },
      { from: "b", to: "c", isDashed: true, label: "no\nway" },
      { from: "c", to: "a", isDashed: false },
    ],
  });
  expect(parseFlowchart("flowchart TD\na --> b --> c")).toBeUndefined();
});

test("the page can draw every diagram of the lessons and the docs", () => {
  const diagrams = ["steps", "docs"]
    .flatMap((dir) => [...readFiles(PACKAGE_ROOT, dir)])
    .flatMap(([path, text]) =>
      [...String(text).matchAll(/^```mermaid\r?\n(.*?)^```/gms)].map(([, source]) => ({
        path,
        source,
      })),
    );
  expect(diagrams.length).toBeGreaterThan(0);
  expect(diagrams.filter(({ source }) => !parseFlowchart(source))).toEqual([]);
});
