import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import type { Example } from "../../../course/lesson/examples.ts";
import type { ResultOf } from "../../protocol.ts";
import { Button, Note } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { hrefOf } from "../shell/route.ts";
import { CodeBlock } from "./highlight.tsx";

type Run = ResultOf<"runExample">;

interface ExampleProps {
  step: Step;
  example: Example;
  /** What the lesson says it prints, where that stands directly below it. */
  output?: string;
}

/** A whole program, with the model's part in it and a button that runs it. */
export function ExampleCard({ step, example, output }: ExampleProps): VNode {
  const [run, setRun] = useState<Run>();
  const [isRunning, setIsRunning] = useState(false);
  const start = async (): Promise<void> => {
    if (isRunning) return;
    setIsRunning(true);
    await attempt(async () =>
      setRun(await ask("runExample", { step: step.id, number: example.number })),
    );
    setIsRunning(false);
  };
  return (
    <div class="example">
      <CodeBlock code={example.program.content} language="ts" />
      {example.cues?.trim() && (
        <details class="script">
          <summary>What the fake model is scripted to do</summary>
          <CodeBlock code={example.cues} language="yaml" />
        </details>
      )}
      <div class="result">
        <div class="row">
          <span class="eyebrow">{run ? "It printed" : output && "Output"}</span>
          <span class="push">
            {run?.trace && <a href={hrefOf(step, "trace", run.trace)}>Open its trace</a>}
          </span>
          <Button icon={isRunning ? "busy" : "play"} onClick={start}>
            Run example
          </Button>
        </div>
        <div aria-live="polite" aria-busy={isRunning}>
          {(run || output) && (
            <CodeBlock code={(run ? run.printed : output) || "(nothing)"} language="" />
          )}
          {run?.problem && <Note tone="bad">{run.problem}</Note>}
        </div>
      </div>
    </div>
  );
}

/** An output that stands apart from its program. */
export function Output({ text }: { text: string }): VNode {
  return (
    <div class="example">
      <div class="result">
        <p class="eyebrow">Output</p>
        <CodeBlock code={text} language="" />
      </div>
    </div>
  );
}
