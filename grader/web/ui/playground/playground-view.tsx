import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import type { PlaygroundState } from "../../../services/playground/state.ts";
import { Graph } from "../design/graph.tsx";
import { Button, Empty, Fold } from "../design/parts.tsx";
import { ask, link, playground } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { attempt, say } from "../shell/messages.tsx";
import { go, hrefOf, hrefOfFile } from "../shell/route.ts";
import { Chat, compose } from "./chat.tsx";
import { ModelCall } from "./model-call.tsx";
import { SettingsBar } from "./settings.tsx";
import { History, Invoices, Refunds, Tokens } from "./world-panels.tsx";

interface PlaygroundProps {
  step: Step;
  isPlayed: boolean;
  revision?: number;
}

export function PlaygroundView({ step, isPlayed, revision }: PlaygroundProps): VNode {
  const isOpen = link.value === "open";
  const open = (afresh?: boolean): Promise<void> =>
    attempt(() => ask("openPlayground", { step: step.id, afresh }));
  useEffect(() => void (isOpen && open()), [isOpen, revision]);
  const state = playground.value;
  if (!state) return <Busy>Loading your code…</Busy>;
  if (state.stepId !== step.id) {
    return (
      <Empty title="The playground is at another step">
        <Button onClick={open}>Bring it here</Button>
      </Empty>
    );
  }
  const startAfresh = (): Promise<void> => {
    compose("");
    return open(true);
  };
  const [question, ...others] = state.questions;
  return (
    <div class="playground" data-asks={Boolean(question)}>
      <h1 class="unseen">{isPlayed ? "Be the model" : "Playground"}</h1>
      <section class="chat" aria-label="Chat">
        <div class="bar">
          <div class="row tools">
            <SettingsBar />
          </div>
          <Button look="plain" icon="again" title="New conversation" onClick={startAfresh} />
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
            {state.refunds.length > 0 && <Refunds {...state} />}
            <Fold title="The invoices in the database">
              <Invoices />
            </Fold>
          </ModelCall>
        ) : (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
          <div class="scrolls world" tabIndex={0}>
            <div class="stack">
              <Refunds {...state} />
              <Invoices />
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
      const path = await ask("saveCues", null);
      say(`The model's part is saved as cues in steps/${path}`, {
        label: "Open",
        run: () => go(hrefOfFile(step, path)),
      });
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
              title="Save what the model did, as a script for a test"
              onClick={saveCues}
            >
              Save as cues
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
            <p class="quiet">Your agents show here once your code loads.</p>
          ))}
      </div>
      {note && <small class="quiet">{note}</small>}
    </section>
  );
}
