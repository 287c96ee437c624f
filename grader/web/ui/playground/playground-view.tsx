import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import { isAboutAcme } from "../../../services/conversation/settings.ts";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import { Graph } from "../design/graph.tsx";
import { Button, Empty, Fold, withCode } from "../design/parts.tsx";
import { ask, link, playground } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { askLearner, attempt, say } from "../shell/messages.tsx";
import { go, hrefOf, hrefOfFile } from "../shell/route.ts";
import { Chat, cancelEdit } from "./chat.tsx";
import { ModelCall } from "./model-call.tsx";
import { change, SettingsBar } from "./settings.tsx";
import { History, Invoices, Refunds, Tables, Tokens } from "./world-panels.tsx";

interface PlaygroundProps {
  step: Step;
  isPlayed: boolean;
  revision?: number;
}

export function PlaygroundView({ step, isPlayed, revision }: PlaygroundProps): VNode {
  const isOpen = link.value === "open";
  const [problem, setProblem] = useState<string>();
  const open = (afresh?: boolean): Promise<void> =>
    ask("openPlayground", { step: step.id, afresh }).then(
      () => setProblem(undefined),
      (error: Error) => setProblem(error.message),
    );
  useEffect(() => void (isOpen && open()), [isOpen, revision]);
  // The terminal's chat may have added to the conversation meanwhile.
  useEffect(() => {
    const onFocus = (): void =>
      void (link.value === "open" && playground.value?.stepId === step.id && open());
    addEventListener("focus", onFocus);
    return () => removeEventListener("focus", onFocus);
  }, []);
  const state = playground.value;
  const startAgain = async (): Promise<void> => {
    const text = "This erases this step's messages, their trace and all that your code has stored.";
    const isEmpty = !problem && state?.messages.length === 0;
    if (
      !isEmpty &&
      (await askLearner({ title: "Start again?", text, agree: "Erase" })) === undefined
    )
      return;
    cancelEdit(step);
    await open(true);
  };
  if (problem && isOpen) {
    return (
      <Empty title="This conversation cannot be opened">
        <p class="quiet lines">{problem}</p>
        <Button onClick={open}>Try again</Button>
        <Button onClick={startAgain}>Start again</Button>
      </Empty>
    );
  }
  if (!state) return <Busy>Loading your code…</Busy>;
  if (state.stepId !== step.id) {
    return (
      <Empty title="The playground is at another step">
        <p class="quiet">Each step keeps its own conversation.</p>
        <Button onClick={open}>Bring it here</Button>
      </Empty>
    );
  }
  const isAcme = isAboutAcme(step);
  const hasRefunds = state.refunds.length > 0;
  const [question, ...others] = state.questions;
  return (
    <div class="playground" data-asks={Boolean(question)}>
      <h1 class="unseen">{isPlayed ? "Be the model" : "Playground"}</h1>
      <section class="chat" aria-label="Chat">
        <div class="bar">
          <div class="row tools">
            <SettingsBar step={step} settings={state.settings} />
          </div>
          <div class="row tools">
            <Button
              look="plain"
              icon="plus"
              title="New conversation, with the same database"
              disabled={state.messages.length === 0}
              onClick={() => change({ startsAnew: !state.settings.startsAnew })}
            />
            <Button look="plain" icon="again" title="Start again" onClick={startAgain} />
          </div>
        </div>
        <Chat step={step} state={state} isPlayed={isPlayed} />
      </section>
      <div class="stage">
        <Desk step={step} state={state} />
        {question ? (
          <ModelCall
            key={question.key}
            question={question}
            canTakeBack={state.canTakeBack}
            others={others.map(({ call }) => call.agent ?? "another agent")}
          >
            {hasRefunds && <Refunds {...state} />}
            <Tables {...state} />
            {isAcme && (
              <Fold title="The invoices in the database">
                <Invoices {...state} />
              </Fold>
            )}
          </ModelCall>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
          <div class="scrolls world" tabIndex={0}>
            <div class="stack">
              {(isAcme || hasRefunds) && <Refunds {...state} />}
              <Tables {...state} />
              {isAcme && <Invoices {...state} />}
            </div>
            <div class="stack">
              <History {...state} />
              <Tokens {...state} />
            </div>
          </div>
        )}
      </div>
    </div>
  );
}

function Desk({ step, state }: { step: Step; state: PlaygroundState }): VNode {
  const { graph, note, trace, messages, isLoading } = state;
  const nodes = graph.nodes.map((node) => ({ ...node, label: node.name }));
  const saveCues = (): Promise<void> =>
    attempt(async () => {
      const { shownPath, path } = await ask("saveCues", null);
      const open = path ? { label: "Open", run: () => go(hrefOfFile(step, path)) } : undefined;
      say(`The model's answers are saved in ${shownPath}. A test can replay them.`, open);
    });
  return (
    <section class="desk" aria-label="Your agents, tools and guardrails">
      <div class="bar">
        <p class="row legend">
          {["agent", "tool", "guardrail"].map((kind) => (
            <span key={kind} data-kind={kind}>
              {kind}
            </span>
          ))}
        </p>
        <div class="row tools">
          {messages.some(({ status }) => status === "done") && (
            <Button
              look="plain"
              title="Save the model's answers in this conversation to a file, so that a test can replay them"
              onClick={saveCues}
            >
              Save as a test script
            </Button>
          )}
          {trace && (
            <a class="button plain" href={hrefOf(step, "trace", trace)}>
              Open the trace
            </a>
          )}
        </div>
      </div>
      <div class="drawing">
        {nodes.length > 0 && <Graph nodes={nodes} edges={graph.edges} direction="LR" />}
        {nodes.length === 0 &&
          (isLoading ? (
            <Busy>Loading your code…</Busy>
          ) : (
            <p class="quiet">
              {state.failure
                ? "Your agents appear here once your code loads."
                : "Your agents appear here after the first message."}
            </p>
          ))}
      </div>
      {note && <small class="quiet">{withCode(note)}</small>}
    </section>
  );
}
