// Every view has an address, after the # so that the token before it stays as it is.
import { signal } from "@preact/signals";
import {
  currentCourse,
  type Step,
  shortName,
  stepById,
  stepOfPath,
} from "../../../course/course.ts";
import { setup } from "./setup.ts";

const STEP_VIEWS = ["lesson", "code", "playground", "model", "trace", "diff"] as const;

export type StepView = (typeof STEP_VIEWS)[number];

export interface StepRoute {
  page: "step";
  step: Step;
  /** From 1. Without it, the page stays at the stage that the learner has open. */
  stage?: number;
  view: StepView;
  /** A file's path, or a trace's name. */
  name?: string;
  /** Differs each time that an address is followed, even the same one. */
  visit: symbol;
  /** A line of that file, or a model call of that trace. */
  at?: number;
}

export type Route =
  StepRoute | { page: "course" | "unknown" } | { page: "docs"; name: string; part?: string };

export const route = signal(parse(location.hash));
addEventListener("hashchange", () => {
  route.value = parse(location.hash);
});

export function hrefOf(step: Step, view: StepView = "lesson", name?: string, at?: number): string {
  const query = new URLSearchParams({ ...(name && { name }), ...(at && { at: String(at) }) });
  const path = `#/step/${shortName(step)}${view === "lesson" ? "" : `/${view}`}`;
  return query.size > 0 ? `${path}?${String(query).replaceAll("%2F", "/")}` : path;
}

export function hrefOfStage(step: Step, stage: number): string {
  return `${hrefOf(step)}.${stage}`;
}

/** A file opens in its own step. One that lies in none opens in `step`. */
export function hrefOfFile(step: Step, path: string, line?: number): string {
  return hrefOf(stepOfPath(path) ?? step, "code", path, line);
}

/** Going to the address that is open already shows its line again. */
export function go(href: string): void {
  if (location.hash === href) route.value = parse(href);
  else location.hash = href;
}

/** A drill is a page of its own, with its own files. Without an id, this is the course's page. */
export function hrefOfPractice(id?: string): string {
  const query = new URLSearchParams(location.search);
  if (id) query.set("practice", id);
  else query.delete("practice");
  return `?${query}#/`;
}

/** A drill or an exam has no course page, and only its own steps. */
function parse(hash: string): Route {
  const here = parseAny(hash);
  if (!setup.practice) return here;
  const { stepIds } = setup.practice;
  const step = stepById(stepIds[0] ?? "");
  if (here.page !== "step") return { page: "step", step, view: "lesson", visit: Symbol() };
  return stepIds.includes(here.step.id) ? here : { ...here, step };
}

function parseAny(hash: string): Route {
  const [path = "", search] = hash.split("?");
  const [, page, name, part] = path.split("/");
  if (!page) return { page: "course" };
  if (page === "docs" && name) return { page, name, part };
  const [, stepName, stage] = /^(.*?)(?:\.(\d{1,3}))?$/.exec(name ?? "") ?? [];
  const step = currentCourse().steps.find((one) => shortName(one) === stepName);
  const view = STEP_VIEWS.find((one) => one === (part || "lesson"));
  if (page !== "step" || !step || !view) return { page: "unknown" };
  const query = new URLSearchParams(search);
  return {
    page,
    step,
    stage: Number(stage) || undefined,
    view,
    visit: Symbol(),
    name: query.get("name") ?? undefined,
    at: Number(query.get("at")) || undefined,
  };
}
