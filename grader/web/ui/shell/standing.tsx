import type { VNode } from "preact";
import { currentCourse, type Step } from "../../../course/course.ts";
import type { SessionState } from "../../protocol.ts";
import { Icon, type IconName } from "../design/icon.tsx";
import type { Tone } from "../design/parts.tsx";
import { session } from "./connection.ts";

type Standing = SessionState["standings"][string];

const LOOKS: Record<Standing["state"], [IconName, Tone]> = {
  passed: ["passed", "good"],
  failed: ["partly", "fair"],
  stale: ["partly", "fair"],
  ungraded: ["partly", "fair"],
  "not-started": ["open", "plain"],
};

export function standingOf(step: Step): Standing {
  return session.value?.standings[step.id] ?? { state: "not-started" };
}

export function toneOf(step: Step): Tone {
  return LOOKS[standingOf(step).state][1];
}

export function StandingIcon({ step }: { step: Step }): VNode {
  const [name, tone] = LOOKS[standingOf(step).state];
  return <Icon name={name} tone={tone} />;
}

export function describeStanding(step: Step): string {
  const { state, passed, of, stage, stages } = standingOf(step);
  const words = {
    passed: "Passed",
    failed: stage ? `At stage ${stage} of ${stages}` : `${passed} of ${of} checks`,
    stale: `${passed === of ? "Passed" : `${passed} of ${of} checks`} last time`,
    ungraded: "Not checked yet",
    "not-started": "Not started",
  };
  return words[state];
}

/** The first step that does not pass: after `step` if there is one, and else from the start. */
export function stepToGoOnWith(step?: Step): Step | undefined {
  const all = currentCourse().offered.filter(
    (other) => other !== step && standingOf(other).state !== "passed",
  );
  // The labs come up only once the main steps are done.
  const main = all.filter((other) => currentCourse().main.includes(other));
  const open = step && currentCourse().main.includes(step) && main.length > 0 ? main : all;
  const place = step ? currentCourse().offered.indexOf(step) : -1;
  return open.find((other) => currentCourse().offered.indexOf(other) > place) ?? open[0];
}
