import type { VNode } from "preact";
import { CORE_STEPS, labelOf } from "../../../course/course.ts";
import { describeDrill, LEVELS, type ListedDrill } from "../../../services/practice/state.ts";
import { Badge } from "../design/parts.tsx";
import { ask, session } from "../shell/connection.ts";
import { useLoaded } from "../shell/loaded.tsx";
import { hrefOfPractice } from "../shell/route.ts";

/** The course page's drills. A handout may have none. */
export function DrillList(): VNode | null {
  const standings = JSON.stringify(session.value?.standings);
  const drills = useLoaded(() => ask("listDrills", null), [standings]).value ?? [];
  if (drills.length === 0) return null;
  const offered = drills.filter(({ status }) => status !== "locked");
  return (
    <section class="stack">
      <h2 class="row">
        Debugging drills <small class="quiet push">{tallyOf(drills)}</small>
      </h2>
      <p class="quiet">
        Each is a desk with one hidden bug, a complaint and a trace. A step's drills open when that
        step passes.
      </p>
      {CORE_STEPS.map((step) => {
        const own = offered.filter((drill) => drill.step === step.id);
        return (
          own.length > 0 && (
            <details key={step.id} class="card drills">
              <summary>
                {labelOf(step)}: {step.title} <span class="quiet">{tallyOf(own)}</span>
              </summary>
              <ol class="steps">
                {own.map((drill) => (
                  <li key={drill.id}>
                    <a href={hrefOfPractice(drill.id)}>
                      <span class="title">
                        <span class="quiet">{drill.id}</span> {drill.title}
                      </span>
                      <Badge tone={drill.status === "solved" ? "good" : "plain"}>
                        {describeDrill(drill)}
                      </Badge>
                      <span class="quiet time">{LEVELS[drill.level]}</span>
                    </a>
                  </li>
                ))}
              </ol>
            </details>
          )
        );
      })}
    </section>
  );
}

function tallyOf(drills: ListedDrill[]): string {
  return `${drills.filter(({ status }) => status === "solved").length} of ${drills.length} solved`;
}
