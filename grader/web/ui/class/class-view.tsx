import type { VNode } from "preact";
import type { ClassOverview, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { CommonFailures, PassRates } from "./check-sections.tsx";
import { ClassTable } from "./class-table.tsx";
import { Matches } from "./matches.tsx";
import { Messages } from "./messages.tsx";
import { Attention, ClassFigures } from "./overview.tsx";
import { Questions } from "./questions.tsx";

interface ClassProps {
  overview: ClassOverview;
  messages: SubmissionMessages[];
}

export function ClassView({ overview, messages }: ClassProps): VNode {
  return (
    <div class="sheet">
      <header>
        <p class="eyebrow">Agents Workbook</p>
        <h1>{overview.title}</h1>
        <p class="quiet">{overview.facts.join(" · ")}</p>
      </header>
      <nav aria-label="Sections">
        <a href="#class">Class</a>
        <a href="#failures">Commonest failures</a>
        {overview.isExam ? (
          <a href="#questions">Questions to ask</a>
        ) : (
          <a href="#matches">Close matches</a>
        )}
        <a href="#checks">Checks</a>
        <a href="#messages">Messages</a>
      </nav>
      <main class="stack">
        <ClassFigures {...overview} />
        <Attention {...overview} />
        <ClassTable {...overview} />
        <CommonFailures {...overview} />
        {overview.isExam ? (
          <Questions rows={overview.rows} messages={messages} />
        ) : (
          <Matches overview={overview} messages={messages} />
        )}
        <PassRates {...overview} />
        <Messages rows={overview.rows} messages={messages} />
      </main>
    </div>
  );
}
