import type { TracePage } from "../../../learn/trace/page-data.ts";
import { TraceView } from "../trace/trace-view.tsx";
import { mount, pageData } from "./mount.ts";

const [page] = pageData<[TracePage]>();
document.title = `Traces · ${page.title}`;
mount(
  <main class="sheet">
    <TraceView page={page} />
  </main>,
);
