import { useEffect, useRef } from "preact/hooks";
import type { StagePlace } from "../lesson/stage-nav.tsx";
import { ask, link } from "../shell/connection.ts";
import { hrefOf, hrefOfStage, type StepRoute } from "../shell/route.ts";
import { verdictOn } from "../shell/verdicts.ts";

/**
 * Has the session grade the step of the page in front, and gives the stage to show: the address's,
 * or else the session's.
 */
export function useStage(here: StepRoute, isShown: boolean): StagePlace | undefined {
  const { step, view } = here;
  const state = verdictOn(step);
  const isKnown = state && (state.report || state.running || state.notice);
  const told = isKnown ? state.stage : undefined;
  const titles = state?.stageTitles ?? [];
  const end = titles.length > 1 ? titles.length + 1 : 1;
  const stage = told && Math.min(here.stage ?? told, end);

  // Until its first result, the session may still find that the learner is further on.
  const settled = state?.report && stage;
  const latest = useRef(settled);
  latest.current = settled;
  const isOpen = link.value === "open";
  useEffect(() => {
    if (!isOpen || !isShown) return;
    const open = (at?: number): void =>
      void ask("open", { step: step.id, stage: at }).catch(() => {});
    const onFocus = (): void => open(latest.current);
    open(here.stage);
    addEventListener("focus", onFocus);
    return () => removeEventListener("focus", onFocus);
  }, [isOpen, isShown, here.stage && here.visit]);

  const toldBefore = useRef(told);
  useEffect(() => {
    // A reset, or another tab, has moved the session on from the address's stage.
    const hasLeft = here.stage && toldBefore.current === here.stage && told !== here.stage;
    toldBefore.current = told;
    if (hasLeft) location.replace(hrefOf(step));
    // So that Back and a reload come to this stage.
    else if (!here.stage && settled && end > 1 && view === "lesson") {
      history.replaceState(null, "", hrefOfStage(step, settled));
    }
  }, [told, settled, here.visit]);

  return stage ? { step, stage, titles } : undefined;
}
