import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { labelOf } from "../../../course/course.ts";
import { Empty } from "../design/parts.tsx";
import { Markdown } from "../lesson/markdown.tsx";
import { ask, link, session } from "../shell/connection.ts";
import { ConnectionBanner } from "../shell/connection-banner.tsx";
import { Busy, Loaded, useLoaded } from "../shell/loaded.tsx";
import { Dialog, Toasts } from "../shell/messages.tsx";
import { type Route, route } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { CoursePage } from "./course-page.tsx";
import { StepPage } from "./step-page.tsx";
import { TopBar } from "./top-bar.tsx";

export function App(): VNode {
  const here = route.value;
  useEffect(() => {
    const step = here.page === "step" ? `${labelOf(here.step)}: ${here.step.title} · ` : "";
    document.title = `${setup.practice ? `${setup.practice.title} · ` : step}Agents Workbook`;
  }, [here]);
  return (
    <>
      <TopBar />
      <ConnectionBanner />
      <Page here={here} />
      <Toasts />
      <Dialog />
    </>
  );
}

function Page({ here }: { here: Route }): VNode {
  if (!session.value) return link.value === "lost" ? <main /> : <Busy>Opening the workbook…</Busy>;
  if (here.page === "course") return <CoursePage />;
  if (here.page === "step") return <StepPage key={here.step.id} {...here} />;
  if (here.page === "docs") return <DocPage key={here.name} {...here} />;
  return (
    <main class="scrolls">
      <Empty title="There is nothing at this address">
        <a href="#/">Go to the course</a>
      </Empty>
    </main>
  );
}

function DocPage({ name, part }: { name: string; part?: string }): VNode {
  const doc = useLoaded(() => ask("readDoc", name), []);
  useEffect(() => document.getElementById(part ?? "")?.scrollIntoView(), [doc.value, part]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <main class="scrolls manual" tabIndex={0}>
      <Loaded what="This page" {...doc}>
        {(text) => <Markdown text={text} from={`docs/${name}.md`} />}
      </Loaded>
    </main>
  );
}
