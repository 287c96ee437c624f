import { graphlib, layout } from "@dagrejs/dagre";
import type { VNode } from "preact";
import { useId } from "preact/hooks";

/** In pixels. Text is measured by its length, which is near enough for a box around it. */
const CHAR_WIDTH = 7.2;
const LINE_HEIGHT = 16;
const PADDING = { x: 26, y: 16 };

export interface GraphNode {
  id: string;
  /** A line break starts a new line. */
  label: string;
  kind: "agent" | "tool" | "guardrail" | "message" | "store";
  state?: string;
}

export interface GraphEdge {
  from: string;
  to: string;
  label?: string;
  isDashed?: boolean;
  isTaken?: boolean;
}

export interface GraphData {
  nodes: GraphNode[];
  edges: GraphEdge[];
  direction: "LR" | "TB";
}

interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

/** Boxes and arrows: a lesson's diagram, or the playground's desk. */
export function Graph({ nodes, edges, direction }: GraphData): VNode {
  const arrow = useId();
  const graph = new graphlib.Graph({ multigraph: true });
  const ranksep = direction === "LR" ? 40 : 30;
  graph.setGraph({ rankdir: direction, nodesep: 16, edgesep: 14, ranksep, marginx: 6, marginy: 6 });
  for (const { id, label } of nodes) graph.setNode(id, sizeOf(label, PADDING));
  for (const [index, { from, to, label }] of edges.entries()) {
    graph.setEdge(
      from,
      to,
      label ? { ...sizeOf(label, { x: 0, y: 2 }), labelpos: "c" } : {},
      String(index),
    );
  }
  layout(graph);
  const { width, height } = graph.graph() as Size;
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${width} ${height}`}
      width={width}
      height={height}
      role="img"
      aria-label={describe(nodes, edges)}
    >
      <marker
        id={arrow}
        viewBox="0 0 8 8"
        refX="7.5"
        refY="4"
        markerWidth="8"
        markerHeight="8"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 .5L8 4L0 7.5z" />
      </marker>
      {edges.map(({ from, to, label, isDashed, isTaken }, index) => {
        const placed = graph.edge(from, to, String(index)) as Point & { points: Point[] };
        const across =
          direction === "LR" &&
          !label &&
          curveAcross(placed.points, graph.node(from), graph.node(to));
        return (
          <g key={index} class="edge" data-dashed={isDashed} data-taken={isTaken}>
            <path d={across || curveThrough(placed.points)} marker-end={`url(#${arrow})`} />
            {label && <Label text={label} x={placed.x} y={placed.y} />}
          </g>
        );
      })}
      {nodes.map(({ id, label, kind, state }) => {
        const { x, y, width, height } = graph.node(id) as Point & Size;
        return (
          <g key={id} class="node" data-kind={kind} data-state={state}>
            <rect
              x={x - width / 2}
              y={y - height / 2}
              width={width}
              height={height}
              rx={kind === "message" ? 16 : 7}
            />
            <Label text={label} x={x} y={y} />
          </g>
        );
      })}
    </svg>
  );
}

function Label({ text, x, y }: Point & { text: string }): VNode {
  const lines = text.split("\n");
  return (
    <text>
      {lines.map((line, index) => (
        <tspan key={index} x={x} y={y + (index - (lines.length - 1) / 2) * LINE_HEIGHT}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

function sizeOf(label: string, padding: Point): Size {
  const lines = label.split("\n");
  const longest = Math.max(...lines.map(({ length }) => length));
  return {
    width: longest * CHAR_WIDTH + padding.x,
    height: lines.length * LINE_HEIGHT + padding.y,
  };
}

/** From side to side, for an edge that leads one rank to the right. It bends in the gap between the two. */
function curveAcross(points: Point[], from: Point & Size, to: Point & Size): string | undefined {
  const gap = points[1]?.x;
  if (gap === undefined || points.length !== 3 || from.x >= to.x) return undefined;
  const bend = `H${gap - 20}C${gap} ${from.y} ${gap - 8} ${to.y} ${gap + 12} ${to.y}`;
  return `M${from.x + from.width / 2} ${from.y}${bend}H${to.x - to.width / 2}`;
}

/** Each inner point bends the line between the middles of its two sides. */
function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
      return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join("");
}

function describe(nodes: GraphNode[], edges: GraphEdge[]): string {
  const nameOf = (wanted: string): string => {
    const { label, state = "idle" } = nodes.find(({ id }) => id === wanted) as GraphNode;
    return state === "idle" ? label : `${label} (${state})`;
  };
  const arrows = edges.map(
    ({ from, to, label }) => `${nameOf(from)} to ${nameOf(to)}${label ? `: ${label}` : ""}`,
  );
  return `Diagram. ${arrows.join(". ")}.`;
}
