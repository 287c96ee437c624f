import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { folderOf, type Step } from "../../../course/course.ts";
import { MAX_FILES } from "../../limits.ts";
import { Icon } from "../design/icon.tsx";
import { Button } from "../design/parts.tsx";
import { go, hrefOf } from "../shell/route.ts";
import type { FileBuffer } from "./file-buffer.ts";
import { addFile } from "./step-actions.ts";

interface TabsProps {
  step: Step;
  buffers: FileBuffer[];
  open?: FileBuffer;
}

/** A tab for each file and, when they do not all fit, a list of them. */
export function FileTabs({ step, buffers, open }: TabsProps): VNode {
  const tabs = useRef<HTMLElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const nav = tabs.current as HTMLElement;
    const observer = new ResizeObserver(() => {
      setOverflows(nav.scrollWidth > nav.clientWidth);
      nav.querySelector("[aria-current=page]")?.scrollIntoView({ block: "nearest" });
    });
    observer.observe(nav);
    return () => observer.disconnect();
  }, [open, open?.isUnsaved.value, buffers.length]);
  return (
    <div class="file-tabs">
      <nav class="files" aria-label="Files" ref={tabs}>
        {buffers.map((one) => (
          <FileTab key={one.path} step={step} buffer={one} isOpen={one === open} />
        ))}
      </nav>
      {overflows && <FileList step={step} buffers={buffers} open={open} />}
      <Button look="plain" icon="plus" title="Add a file" onClick={() => addFile(step)} />
    </div>
  );
}

function FileList({ step, buffers, open }: TabsProps): VNode {
  return (
    <label class="button plain all-files" title="All files">
      {buffers.length}
      <Icon name="down" />
      <select
        aria-label="All files"
        value={open?.path}
        onChange={({ currentTarget }) => go(hrefOf(step, "code", currentTarget.value))}
      >
        {buffers.map(({ path, isUnsaved }) => (
          <option key={path} value={path}>
            {nameIn(step, path) + (isUnsaved.value ? " (unsaved)" : "")}
          </option>
        ))}
        {buffers.length >= MAX_FILES && (
          <option disabled>
            Only {MAX_FILES} files are listed. Open others in your own editor.
          </option>
        )}
      </select>
    </label>
  );
}

function FileTab({
  step,
  buffer,
  isOpen,
}: {
  step: Step;
  buffer: FileBuffer;
  isOpen: boolean;
}): VNode {
  const { path, isUnsaved, rival } = buffer;
  return (
    <a href={hrefOf(step, "code", path)} aria-current={isOpen && "page"}>
      {nameIn(step, path)}
      {isUnsaved.value && (
        <i
          class="dot"
          role="img"
          data-tone={rival.value ? "fair" : "accent"}
          aria-label={rival.value ? "two versions" : "unsaved"}
        />
      )}
    </a>
  );
}

export function nameIn(step: Step, path: string): string {
  return path.replace(`${folderOf(step)}/`, "");
}
