import type { VNode } from "preact";
import {
  currentCourse,
  labelOf,
  type Step,
  shortName,
  stepOfPath,
} from "../../../course/course.ts";
import { durationOf, groupLabs, prerequisiteOf } from "../../../course/lab-map.ts";
import { Icon } from "../design/icon.tsx";
import { Badge } from "../design/parts.tsx";
import { unsavedBuffers } from "../editor/buffers.ts";
import { DrillList } from "../practice/drill-list.tsx";
import { hrefOf } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { describeStanding, StandingIcon, standingOf, stepToGoOnWith } from "../shell/standing.tsx";

export function CoursePage(): VNode {
  const { main, offered } = currentCourse();
  const labs = groupLabs(offered.filter((step) => !main.includes(step)));
  return (
    <main class="scrolls">
      <div class="sheet course">
        <header>
          <h1>Build a support desk that you could ship</h1>
          <p class="quiet">
            A hands-on course on the OpenAI Agents SDK. Each short stage shows one idea and gives
            you a small task. Your code is checked on your own machine, with no API key.
          </p>
        </header>
        <GoOn />
        <Group title={setup.assigned ? "Your course" : "The desk, step by step"} steps={main} />
        <DrillList />
        {labs.map(([title, steps]) => (
          <Group key={title} title={title} steps={steps} />
        ))}
      </div>
    </main>
  );
}

function GoOn(): VNode {
  const step = stepToGoOnWith();
  const passed = currentCourse().main.filter((one) => standingOf(one).state === "passed").length;
  const isNew = step && standingOf(step).state === "not-started";
  return (
    <section class="card go-on" aria-label="Where to continue">
      <div>
        <p class="eyebrow">
          {passed} of {currentCourse().main.length} steps passed
        </p>
        <h2>
          {step ? `${labelOf(step)}: ${step.title}` : "Every step and lab passes. Well done!"}
        </h2>
      </div>
      {step && (
        <a class="button primary" href={hrefOf(step)}>
          {isNew ? "Start" : "Continue"} {labelOf(step).toLowerCase()} <Icon name="next" />
        </a>
      )}
      <progress max={currentCourse().main.length} value={passed} aria-label="Steps passed" />
    </section>
  );
}

function Group({ title, steps }: { title: string; steps: Step[] }): VNode {
  const minutes = steps.reduce((sum, step) => sum + (step.minutes ?? 0), 0);
  const unsaved = new Set(unsavedBuffers().map(({ path }) => stepOfPath(path)));
  return (
    <section class="stack">
      <h2 class="row">
        {title} {minutes > 0 && <small class="quiet push">about {durationOf(minutes)}</small>}
      </h2>
      <ol class="card steps">
        {steps.map((step) => (
          <li key={step.id}>
            <a href={hrefOf(step)}>
              <StandingIcon step={step} />
              <span class="title">
                {step.core && <span class="quiet">{shortName(step)}</span>}
                {step.title}
                {!step.core && <small class="quiet">{prerequisiteOf(step)}</small>}
                {unsaved.has(step) && <Badge tone="fair">unsaved text</Badge>}
              </span>
              <span class="quiet">{describeStanding(step)}</span>
              <span class="quiet time">{step.minutes && durationOf(step.minutes)}</span>
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}
