import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Step } from "../../../course/course.ts";
import type { Checked, HeldScene } from "../../../services/practice/state.ts";
import { Button, Note, Verbatim } from "../design/parts.tsx";
import { saveUnsaved } from "../editor/step-actions.ts";
import { ask } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { askLearner, attempt, say } from "../shell/messages.tsx";
import { coachings } from "./complaint-pane.tsx";
import { Transcript } from "./transcript.tsx";

interface Shown {
  busy?: string;
  checked?: Checked;
  replayed?: HeldScene[];
}

const shown = signal<Shown>({});

/** Stands where a step has its verdict. Nothing runs until the learner asks. */
export function CheckPane({ step }: { step: Step }): VNode {
  const { busy, checked, replayed } = shown.value;
  const run = (label: string, work: () => Promise<Shown>): Promise<void> =>
    attempt(async () => {
      shown.value = { busy: label };
      shown.value = await saveUnsaved(step)
        .then(work)
        .finally(() => {
          shown.value = {};
        });
      coachings.value++;
    });
  const check = (): Promise<void> =>
    run("Running the checks…", async () => ({ checked: await ask("checkPractice", null) }));
  const replay = (): Promise<void> =>
    run("Holding the conversation…", async () => ({ replayed: await ask("replayPractice", null) }));
  const replace = (how: "reset" | "undo", title: string): Promise<void> =>
    attempt(async () => {
      const question = { title, text: "What you have now is backed up first.", agree: "Replace" };
      if ((await askLearner(question)) === undefined) return;
      await saveUnsaved(step);
      say(await ask(how, step.id));
      shown.value = {};
    });
  const scene = replayed?.find(({ stepId }) => stepId === step.id);
  return (
    <section class="practice-checks" aria-label="Checks">
      <div class="bar">
        <div class="row tools">
          <Button icon="play" disabled={Boolean(busy)} onClick={replay}>
            Replay
          </Button>
          <Button look="primary" disabled={Boolean(busy)} onClick={check}>
            Check
          </Button>
        </div>
        <div class="row tools">
          <Button
            look="plain"
            onClick={() => replace("reset", "Put the desk back as it was handed out?")}
          >
            Reset
          </Button>
          <Button look="plain" onClick={() => replace("undo", "Restore the previous backup?")}>
            Restore a backup
          </Button>
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="scrolls" tabIndex={0} aria-live="polite">
        <div class="stack">
          {busy && <Busy>{busy}</Busy>}
          {scene && <Transcript {...scene} />}
          {checked && <Verdict {...checked} />}
          {!busy && !scene && !checked && (
            <p class="quiet">
              Replay runs the reported conversation through your code. Check runs the step's checks.
              Both save first.
            </p>
          )}
        </div>
      </div>
    </section>
  );
}

function Verdict({ passed, tallies, failures }: Checked): VNode {
  return (
    <>
      <Note tone={passed ? "good" : "bad"}>
        <b>{passed ? "Fixed." : "Not fixed yet."}</b> {tallies.join(" ")}
      </Note>
      {!passed && failures.length === 0 && (
        <p class="quiet">The checks' messages would name the bug, so they are not shown.</p>
      )}
      {failures.map((text) => (
        <Verbatim key={text}>{text}</Verbatim>
      ))}
    </>
  );
}
