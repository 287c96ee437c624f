// The part of Mermaid's flowchart syntax that lessons use. docs/writing-lessons.md describes it.
import type { GraphData, GraphNode } from "../design/graph.tsx";

const SHAPES: [open: string, close: string, kind: GraphNode["kind"]][] = [
  ["([", "])", "message"],
  ["[(", ")]", "store"],
  ["[", "]", "agent"],
  ["(", ")", "tool"],
  ["{", "}", "guardrail"],
];
const NODE = String.raw`(\w+)([[({]+(?:"[^"]*"|[^"[\](){}]*)[\])}]+)?`;
const LINE = new RegExp(String.raw`^${NODE}(?:\s*(-->|-\.->)(?:\|([^|]*)\|)?\s*${NODE})?$`);

/** Undefined for anything outside that part. */
export function parseFlowchart(source: string): GraphData | undefined {
  const [head = "", ...lines] = source.trim().split(/\s*\n\s*/);
  const [, direction] = /^flowchart (TD|LR)$/.exec(head) ?? [];
  if (!direction || lines.length === 0) return undefined;
  const nodes = new Map<string, GraphNode>();
  const edges: GraphData["edges"] = [];
  const note = (id: string, shape = ""): void => {
    const [open, close, kind = "agent"] = SHAPES.find(([open]) => shape.startsWith(open)) ?? [];
    const label = open && close ? textOf(shape.slice(open.length, -close.length)) : id;
    if (shape || !nodes.has(id)) nodes.set(id, { id, label, kind });
  };
  for (const line of lines) {
    const [, from, fromShape, arrow, label, to, toShape] = LINE.exec(line) ?? [];
    if (!from) return undefined;
    note(from, fromShape);
    if (!to) continue;
    note(to, toShape);
    edges.push({ from, to, label: label && textOf(label), isDashed: arrow === "-.->" });
  }
  return { nodes: [...nodes.values()], edges, direction: direction === "LR" ? "LR" : "TB" };
}

function textOf(label: string): string {
  return label.replace(/^"|"$/g, "").replace(/<br\s*\/?>/g, "\n");
}
