import type { VNode } from "preact";
import { canTalkTo } from "../../../course/contract/desk.ts";
import { currentCourse, labelOf, shortName } from "../../../course/course.ts";
import { Icon } from "../design/icon.tsx";
import { Badge, Button } from "../design/parts.tsx";
import { recall, remember } from "../shell/preferences.ts";
import { hrefOf, hrefOfPractice, route, type StepRoute, type StepView } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { describeStanding, toneOf } from "../shell/standing.tsx";

export function TopBar(): VNode {
  const here = route.value.page === "step" ? route.value : undefined;
  const labs = currentCourse().main.filter(({ core }) => !core);
  return (
    <header class="top-bar">
      <a
        class="brand"
        href={setup.practice ? hrefOfPractice() : "#/"}
        aria-label="Agents Workbook: the course"
      >
        <Icon name="book" /> <span>Agents Workbook</span>
      </a>
      {here && !setup.practice && (
        <nav class="stepper" aria-label="Steps">
          {currentCourse().main.map((step) => {
            const name = `${labelOf(step)}: ${step.title}. ${describeStanding(step)}`;
            return (
              <a
                key={step.id}
                href={hrefOf(step)}
                data-tone={toneOf(step)}
                aria-current={step === here.step && "step"}
                aria-label={name}
                title={name}
              >
                {step.core ? shortName(step) : `L${labs.indexOf(step) + 1}`}
              </a>
            );
          })}
        </nav>
      )}
      {here && <b class="clip here">{setup.practice?.title ?? here.step.title}</b>}
      <div class="row push">
        {setup.isLive && <Badge tone="fair">{setup.isLocal ? "local" : "live"}</Badge>}
        {here && <Views {...here} />}
        <Button
          look="plain"
          icon="theme"
          title="Switch between light and dark"
          onClick={switchTheme}
        />
      </div>
    </header>
  );
}

function Views({ step, view }: StepRoute): VNode {
  const tab = (to: StepView, label: string): VNode => (
    <a href={hrefOf(step, to)} data-view={to} aria-current={to === view && "page"}>
      {label}
    </a>
  );
  return (
    <nav class="segments views" aria-label="Views" data-view={view}>
      {tab("lesson", setup.practice ? "Complaint" : "Lesson")}
      {tab("code", "Code")}
      {canTalkTo(step) && tab("playground", "Playground")}
      {canTalkTo(step) && tab("model", "Be the model")}
    </nav>
  );
}

export function restoreTheme(): void {
  document.documentElement.dataset.theme = recall("theme") ?? "";
}

/** Choosing the system's own scheme goes back to following it. */
function switchTheme(): void {
  const { dataset } = document.documentElement;
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  dataset.theme = dataset.theme === other ? "" : other;
  remember("theme", dataset.theme);
}
