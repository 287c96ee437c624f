import { hasStages, stagesOf } from "../../course/stages.ts";
import type { Standing } from "../../services/progress/progress.ts";
import { isAwaitingResult, type WatchState } from "../../services/watch/state.ts";
import type { SessionState } from "../protocol.ts";

/** What a page is told of the session. */
export function sessionStateOf(state: WatchState): SessionState {
  const { step, stage, report, running, offersStart, notice } = state;
  const { traces = [], typeErrors = [], taken = [], isUntried = false, revision = 0 } = state;
  const hints = taken.map(({ check, number }) => [
    check.id,
    { shown: check.hints.slice(0, number), of: check.hints.length },
  ]);
  return {
    standings: Object.fromEntries(state.standings.map((one) => [one.step.id, countsOf(one)])),
    stepId: step.id,
    stage,
    stageTitles: stagesOf(step).map(({ title }) => title.replaceAll("`", "")),
    isUntried,
    report,
    traces: Object.fromEntries(traces),
    typeErrors,
    running:
      running && isAwaitingResult(state) ? { checked: running.checked, of: running.of } : undefined,
    offersStart,
    hints: Object.fromEntries(hints),
    notice,
    revision,
  };
}

function countsOf({ step, state, verdict }: Standing): SessionState["standings"][string] {
  const stage = verdict?.failing?.stage;
  const place = stage && hasStages(step) && { stage, stages: stagesOf(step).length };
  return { state, ...verdict?.required, ...place };
}
