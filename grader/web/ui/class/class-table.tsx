import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ClassOverview, ClassRow } from "../../../teach/class/page-data.ts";
import type { StepCell } from "../../../teach/class/row.ts";
import { Badge } from "../design/parts.tsx";
import { NameLink, Section, STATUS_LABELS } from "./parts.tsx";

const LEAD =
  "Points by step. A tick is a passed step, and a dash one that was not started. An asterisk is a step marked on the reference's earlier steps, and a dagger a mark that you set. A name leads to its messages.";

interface Column {
  name: string;
  detail: string;
  title?: string;
  valueIn(row: ClassRow, rowNumber: number): number | undefined;
}

/** The class against the steps. */
export function ClassTable({ rows, steps }: ClassOverview): VNode {
  const [query, setQuery] = useState("");
  const [order, setOrder] = useState({ column: 0, sign: 1 });
  const columns: Column[] = [
    { name: "Submission", detail: "", valueIn: (_, rowNumber) => rowNumber },
    { name: "Total", detail: "points", valueIn: ({ mark }) => mark?.score },
    ...steps.map(
      ({ label, name, points }, index): Column => ({
        name: label,
        detail: `of ${points}`,
        title: name,
        valueIn: (row) => row.steps[index]?.score,
      }),
    ),
  ];
  const sortValue = ([rowNumber, row]: [number, ClassRow]): number =>
    columns[order.column]?.valueIn(row, rowNumber) ?? -1;
  const shown = [...rows.entries()]
    .filter(([, { name }]) => folded(name).includes(folded(query)))
    .sort((a, b) => order.sign * (sortValue(a) - sortValue(b)));
  const heading = ({ name, detail, title = name }: Column, column: number): VNode => {
    const isSorted = column === order.column;
    const direction = order.sign > 0 ? "ascending" : "descending";
    const sort = (): void => setOrder({ column, sign: isSorted ? -order.sign : 1 });
    return (
      <th key={name} scope="col" aria-sort={isSorted ? direction : undefined}>
        <button type="button" title={`Sort by: ${title}`} onClick={sort}>
          <span>{name}</span>
          <small class="quiet">{detail}</small>
        </button>
      </th>
    );
  };
  return (
    <Section id="class" title="The class against the steps" lead={LEAD}>
      <p class="row quiet filter">
        <label class="row">
          Find a name
          <input
            type="search"
            autocomplete="off"
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
        </label>
        <output>{query && `${shown.length} of ${rows.length}`}</output>
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <section class="card scroll" tabIndex={0} aria-label="Marks">
        <table class="class">
          <thead>
            <tr>{columns.map(heading)}</tr>
          </thead>
          <tbody>
            {shown.map(([rowNumber, row]) => (
              <tr key={rowNumber}>
                <th scope="row">
                  <NameLink rows={rows} rowNumber={rowNumber} />{" "}
                  {row.isLate && <Badge tone="fair">late</Badge>}{" "}
                  {row.isOverridden && <Badge>overridden</Badge>}{" "}
                  {row.isExcused && <Badge>excused</Badge>} {row.team && <Badge>{row.team}</Badge>}{" "}
                  {row.attempts.length > 1 && (
                    <Badge>
                      attempt {row.attempt} of {row.attempts.length}
                    </Badge>
                  )}{" "}
                  {row.status !== "graded" && row.steps.length > 0 && (
                    <Badge tone="fair">{STATUS_LABELS[row.status]}</Badge>
                  )}
                </th>
                <Cells row={row} stepCount={steps.length} />
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Passed the step</th>
              <td />
              {steps.map(({ label }, index) => (
                <td key={label}>
                  {rows.filter((row) => row.steps[index]?.status === "passed").length} of{" "}
                  {rows.length}
                </td>
              ))}
            </tr>
          </tfoot>
        </table>
      </section>
    </Section>
  );
}

function Cells({ row, stepCount }: { row: ClassRow; stepCount: number }): VNode {
  const { status, mark, percent, steps } = row;
  return (
    <>
      <td class="total">
        {mark?.score ?? "no mark"}{" "}
        {percent !== undefined && <small class="quiet">{percent}%</small>}
      </td>
      {steps.length > 0 ? (
        steps.map((cell, index) => <Cell key={index} {...cell} />)
      ) : (
        <td class="problem" colSpan={stepCount}>
          <Badge tone="fair">{STATUS_LABELS[status]}</Badge>
        </td>
      )}
    </>
  );
}

function Cell({ status, score, outOf, onReference, isOverridden }: StepCell): VNode {
  const isUntouched = status === "not-started" && !isOverridden;
  const tone = score >= outOf ? "good" : score > 0 ? "fair" : "bad";
  return (
    <td
      data-tone={isUntouched ? undefined : tone}
      title={isOverridden ? "set by you" : status.replace("-", " ")}
    >
      {status === "passed" && "✓ "}
      {isUntouched ? "–" : score}
      {isOverridden ? "†" : onReference && "*"}
    </td>
  );
}

/** Without case or accents, so that "zoe" finds Zoë. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
