import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { labelOf, type Step } from "../../../course/course.ts";
import { Icon } from "../design/icon.tsx";
import { Button, Empty } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { Loaded, useLoaded } from "../shell/loaded.tsx";
import { hrefOf } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { standingOf } from "../shell/standing.tsx";
import { buffersOf } from "./buffers.ts";
import { Comparison } from "./comparison.tsx";

export function SolutionDiff({ step }: { step: Step }): VNode {
  const [isWanted, setWanted] = useState(
    !setup.hasSolutions || standingOf(step).state === "passed",
  );
  return (
    <div class="scrolls">
      <div class="sheet stack">
        <a class="row" href={hrefOf(step, "code")}>
          <Icon name="back" /> Back to your code
        </a>
        <h1>{labelOf(step)}, beside its solution</h1>
        {isWanted ? (
          <Files step={step} />
        ) : (
          <Empty title={`${labelOf(step)} has not passed yet`}>
            <p class="quiet">The solution gives its answers away. A hint gives less.</p>
            <Button onClick={() => setWanted(true)}>Show it anyway</Button>
          </Empty>
        )}
      </div>
    </div>
  );
}

function Files({ step }: { step: Step }): VNode {
  const solution = useLoaded(() => ask("readSolution", step.id), []);
  const ownText = (path: string): string =>
    buffersOf(step).find((own) => own.path === path)?.text.value ?? "";
  return (
    <Loaded what="The solution" {...solution}>
      {(files) =>
        files.map(({ path, text }) => (
          <section key={path} class="stack">
            <h2>
              <code>{path}</code>{" "}
              {ownText(path) === text && <small class="quiet">is the same as yours</small>}
            </h2>
            {ownText(path) !== text && (
              <div class="card">
                <Comparison
                  path={path}
                  sides={[
                    { title: "Yours", text: ownText(path) },
                    { title: "The solution", text },
                  ]}
                />
              </div>
            )}
          </section>
        ))
      }
    </Loaded>
  );
}
