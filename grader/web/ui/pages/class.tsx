import type { ClassOverview, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { ClassView } from "../class/class-view.tsx";
import { mount, pageData } from "../shell/mount.ts";

const [overview, ...messages] = pageData<[ClassOverview, ...SubmissionMessages[]]>();
document.title = `${overview.title} · Agents Workbook`;
mount(<ClassView overview={overview} messages={messages} />);

/** A link to a submission opens its messages. */
function reveal(): void {
  const target = document.getElementById(location.hash.slice(1));
  target?.scrollIntoView();
  if (!(target instanceof HTMLDetailsElement)) return;
  target.open = true;
  target.querySelector("summary")?.focus({ preventScroll: true });
}
addEventListener("hashchange", reveal);
reveal();
