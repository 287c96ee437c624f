// Which faults the playground offers for an exercise. Light to import: the page lists these.
import { ALL_FAULTS, type Fault } from "../../../fixtures/acme/faults.ts";
import type { Part, Step } from "../../course/contract/define-step.ts";
import { isAboutAcme } from "../conversation/settings.ts";

/** The faults that need a part which not every exercise has. */
const BY_PART = {
  statusPage: /^status-/,
  database: /^db-/,
  classifier: /^classifier-/,
  handoffs: /^(misroute|empty-reason|ping-pong)$/,
  leakGuards: /^leaks-/,
  // A conversation searches a store that is already indexed.
  indexing: /^indexing-/,
};

const DESK: Part[] = ["statusPage", "database", "classifier", "handoffs"];

/** Those of the exercise's own parts come first, and then those of any model. */
export function faultsFor(step: Step): Fault[] {
  const all = Object.keys(ALL_FAULTS) as Fault[];
  const parts = step.parts ?? (isAboutAcme(step) ? DESK : ["classifier", "handoffs"]);
  return [
    ...parts.flatMap((part) => all.filter((fault) => BY_PART[part].test(fault))),
    ...all.filter((fault) => !Object.values(BY_PART).some((needs) => needs.test(fault))),
  ];
}
