import type { VNode } from "preact";
import type { Step } from "../../../course/course.ts";
import { Button } from "../design/parts.tsx";
import { attempt, say } from "../shell/messages.tsx";
import { Comparison } from "./comparison.tsx";
import type { FileBuffer, Rival } from "./file-buffer.ts";

const WORDS: Record<Rival["source"], [what: string, title: string]> = {
  disk: ["This file was changed elsewhere, and you have unsaved text.", "On disk"],
  deleted: ["This file was deleted, and you have unsaved text.", "Deleted"],
  tab: ["Two tabs were closed with different unsaved text in this file.", "The other tab's"],
};

export function Conflict({
  step,
  buffer,
  rival,
}: {
  step: Step;
  buffer: FileBuffer;
  rival: Rival;
}): VNode {
  const [what, title] = WORDS[rival.source];
  const choose = (side: "mine" | "theirs"): Promise<void> =>
    attempt(async () => {
      const copy = await buffer.choose(side);
      if (copy) say(`The other version is kept in ${copy}`);
      if (!buffer.rival.value && rival.source !== "tab") await buffer.save(step);
    });
  return (
    <div class="scrolls conflict">
      <p class="banner" data-tone="fair" role="alert">
        {what} Choose one. A copy of the other is kept.
      </p>
      <Comparison
        path={buffer.path}
        sides={[
          {
            title,
            text: rival.text,
            action: <Button onClick={() => choose("theirs")}>Take this one</Button>,
          },
          {
            title: "Yours",
            text: buffer.text.value,
            action: <Button onClick={() => choose("mine")}>Keep mine</Button>,
          },
        ]}
      />
    </div>
  );
}
