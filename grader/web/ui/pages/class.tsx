import type { ClassOverview, SubmissionMessages } from "../../../teach/class/page-data.ts";
import { ClassView } from "../class/class-view.tsx";
import { mount, pageData } from "../shell/mount.ts";

const [overview, ...messages] = pageData<[ClassOverview, ...SubmissionMessages[]]>();
document.title = `${overview.title} · Agents Workbook`;
mount(<ClassView overview={overview} messages={messages} />);

/** A link to a submission opens its messages. They are opened first, so that there is room to scroll. */
function reveal(): void {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
    target.querySelector("summary")?.focus({ preventScroll: true });
  }
  target?.scrollIntoView();
}
addEventListener("hashchange", reveal);
// A second click on one link does not change the address.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.href === location.href) reveal();
});
reveal();
