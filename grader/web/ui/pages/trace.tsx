import type { TracePage } from "../../../services/trace/page-data.ts";
import { mount, pageData } from "../shell/mount.ts";
import { TraceView } from "../trace/trace-view.tsx";

const [page] = pageData<[TracePage]>();
document.title = `Traces · ${page.title}`;
mount(
  <main class="sheet">
    <TraceView page={page} />
  </main>,
);
