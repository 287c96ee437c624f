import type { VNode } from "preact";
import { plural } from "../../../../fixtures/text.ts";
import { checksOfStage } from "../../../protocol/stages.ts";
import type { SessionState } from "../../protocol.ts";
import { Icon, type IconName } from "../design/icon.tsx";
import type { Tone } from "../design/parts.tsx";
import type { StagePlace } from "../lesson/stage-nav.tsx";

interface HeadlineProps {
  place?: StagePlace;
  state?: SessionState;
  isToDo: boolean;
}

/** How the open stage stands, or the whole step where no stage is open. */
export function Headline(props: HeadlineProps): VNode {
  const [icon, tone, text] = lookOf(props);
  return (
    <p class="row headline" role="status">
      {props.state?.running ? <Icon name="busy" tone="accent" /> : <Icon name={icon} tone={tone} />}
      <b>{text}</b>
    </p>
  );
}

function lookOf({ place, state, isToDo }: HeadlineProps): [IconName, Tone, string] {
  const report = state?.report;
  const waiting = state?.notice && !state.running ? "No result" : "Checking…";
  if (!report || !place) return ["open", "plain", waiting];
  if (report.status === "not-started") return ["open", "plain", "Not started"];
  const { stage, titles } = place;
  const isInStage = titles.length > 1 && stage <= titles.length;
  const checks = isInStage
    ? checksOfStage(report, stage)
    : report.checks.filter(({ required }) => required);
  if (checks.length === 0) return ["open", "plain", waiting];

  const lead = isInStage ? `Stage ${stage}: ` : "";
  const passed = checks.filter(({ status }) => status === "passed").length;
  const tally = `${lead}${passed} of ${plural(checks.length, "check")} passed`;
  if (passed === checks.length) return ["passed", "good", tally];
  return isToDo ? ["open", "plain", tally] : ["failed", "bad", tally];
}
