import type { VNode } from "preact";
import type { ClassOverview } from "../../../teach/class/page-data.ts";
import { Badge, Figures } from "../design/parts.tsx";
import { NameLink, Section, STATUS_LABELS, stepsPassed } from "./parts.tsx";

const BANDS = 10;
const BAND_WIDTH = 30;
const BAR_HEIGHT = 48;
const LABEL_HEIGHT = 14;

export function ClassFigures({ rows, steps }: ClassOverview): VNode {
  const graded = rows.filter(({ status }) => status === "graded");
  const percents = graded.flatMap(({ percent }) => percent ?? []).sort((a, b) => a - b);
  const middle = percents.slice((percents.length - 1) >> 1, (percents.length >> 1) + 1);
  return (
    <div class="card summary">
      <Figures
        figures={[
          ["Graded", `${graded.length} of ${rows.length}`],
          ["Passed every step", graded.filter((row) => stepsPassed(row) === steps.length).length],
          ["Median of the graded", meanOf(middle)],
          ["Mean of the graded", meanOf(percents)],
          ["Spread of marks", <Spread key="spread" percents={percents} />],
        ]}
      />
    </div>
  );
}

export function Attention({ rows, strays }: ClassOverview): VNode | null {
  const item = (name: VNode, label: string, reason: string): VNode => (
    <li>
      <span>{name}</span>
      <span>
        <Badge tone="fair">{label}</Badge>
      </span>
      <span>{reason}</span>
    </li>
  );
  const items = [
    ...rows.flatMap(({ status, reason }, rowNumber) =>
      reason && status !== "missing"
        ? item(<NameLink rows={rows} rowNumber={rowNumber} />, STATUS_LABELS[status], reason)
        : [],
    ),
    ...strays.map((name) =>
      item(<bdi>{name}</bdi>, "Left out", "It is not a submission, and has no row."),
    ),
  ];
  const missing = rows.filter(({ status }) => status === "missing").map(({ name }) => name);
  if (missing.length > 0) {
    items.push(
      item(<span>{missing.length} in the roster</span>, STATUS_LABELS.missing, missing.join("; ")),
    );
  }
  if (items.length === 0) return null;
  return (
    <Section id="attention" title="To look into" lead="Settle these before you publish the marks.">
      <ul class="card ruled attention">{items}</ul>
    </Section>
  );
}

function meanOf(percents: number[]): string {
  const sum = percents.reduce((total, percent) => total + percent, 0);
  return percents.length > 0 ? `${Math.round((10 * sum) / percents.length) / 10}%` : "–";
}

function Spread({ percents }: { percents: number[] }): VNode {
  const bandOf = (percent: number): number => Math.min(BANDS - 1, Math.floor(percent / BANDS));
  const counts = Array.from(
    { length: BANDS },
    (_, band) => percents.filter((percent) => bandOf(percent) === band).length,
  );
  const baseline = LABEL_HEIGHT + BAR_HEIGHT;
  const width = BANDS * BAND_WIDTH;
  const foot = baseline + LABEL_HEIGHT;
  const spoken = counts.map((count, band) => `${count} from ${band * BANDS}%`).join(", ");
  return (
    <svg viewBox={`0 0 ${width} ${foot + 2}`} role="img" aria-label={spoken}>
      {counts.map((count, band) => {
        const height = Math.max(1, Math.round((BAR_HEIGHT * count) / Math.max(1, ...counts)));
        const [x, y] = [band * BAND_WIDTH, baseline - height];
        return (
          <g key={band}>
            <rect x={x + 1} y={y} width={BAND_WIDTH - 2} height={height} rx="2" />
            <text x={x + BAND_WIDTH / 2} y={y - 3} text-anchor="middle">
              {count || ""}
            </text>
          </g>
        );
      })}
      {(["start", "middle", "end"] as const).map((anchor, half) => (
        <text key={anchor} x={(half * width) / 2} y={foot} text-anchor={anchor}>
          {half * 50}%
        </text>
      ))}
    </svg>
  );
}
