import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { type Step, stepById } from "../../../course/course.ts";
import type { Coaching, PracticeState } from "../../../services/practice/state.ts";
import { Diff } from "../design/diff.tsx";
import { Button, Note } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { Loaded, useLoaded } from "../shell/loaded.tsx";
import { askLearner, attempt } from "../shell/messages.tsx";
import { hrefOf, hrefOfPractice } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { Transcript } from "./transcript.tsx";

/** Raised after a hint or a check, which may change what the learner is told. */
export const coachings = signal(0);

/** Stands where a step has its lesson. */
export function ComplaintPane({ step }: { step: Step }): VNode {
  const state = useLoaded(() => ask("readPractice", null), [coachings.value]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section class="scrolls lesson complaint" aria-label="Complaint" tabIndex={0}>
      <Loaded what="The complaint" {...state}>
        {(value) => <Complaint step={step} {...value} />}
      </Loaded>
    </section>
  );
}

function Complaint({ step, title, complaints, coaching }: PracticeState & { step: Step }): VNode {
  const open = complaints.find(({ stepId }) => stepId === step.id);
  return (
    <div class="stack">
      <h1>{title}</h1>
      {complaints.length > 1 && (
        <nav class="segments" aria-label="Complaints">
          {complaints.map(({ stepId }, index) => (
            <a
              key={stepId}
              href={hrefOf(stepById(stepId))}
              aria-current={stepId === step.id && "page"}
            >
              Complaint {index + 1}
            </a>
          ))}
        </nav>
      )}
      <p class="eyebrow">{open?.from} writes</p>
      <blockquote>{open?.complaint}</blockquote>
      <h2>What happened</h2>
      {open && <Transcript {...open} />}
      <p class="quiet">
        The bug is in{" "}
        <code>
          {setup.label}/{step.id}/
        </code>
        . Your own steps are not touched.
      </p>
      {coaching ? (
        <Help {...coaching} />
      ) : (
        <p>
          When you are done, save, and run <code>pnpm lab exam --submit</code> in a terminal.
        </p>
      )}
    </div>
  );
}

function showWhole(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

function Help({ hints, hintsLeft, answer, standing }: Coaching): VNode {
  const coach = (wanted: "hint" | "answer"): Promise<void> =>
    attempt(async () => {
      const text = "The drill is then recorded as shown, and not as solved.";
      const question = { title: "Show the answer?", text, agree: "Show it" };
      if (wanted === "answer" && (await askLearner(question)) === undefined) return;
      await ask("coach", wanted);
      coachings.value++;
    });
  return (
    <>
      {hints.map((hint, index) => (
        <Note key={hint} tone="accent">
          <b>Hint {index + 1}.</b> {hint}
        </Note>
      ))}
      {!answer && (
        <div class="row">
          {hintsLeft > 0 && (
            <Button onClick={() => coach("hint")}>Take a hint ({hintsLeft} left)</Button>
          )}
          <Button look="plain" onClick={() => coach("answer")}>
            Show the answer
          </Button>
        </div>
      )}
      {answer && (
        <div class="stack" ref={showWhole}>
          <h2>The bug</h2>
          <p>{answer.explanation}</p>
          <h2>The smallest fix</h2>
          <Diff text={answer.fix} />
          <p class="row">
            <a class="button" href={hrefOfPractice()}>
              Choose another drill
            </a>
            <span class="quiet">Recorded as: {standing}.</span>
          </p>
        </div>
      )}
    </>
  );
}
