// What a model was sent. A trace shows it after the call, and "Be the model" during it.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { plural } from "../../../../fixtures/text.ts";
import { isHandoffTool } from "../../../services/trace/labels.ts";
import { type Place, splitSdkText } from "../../../services/trace/sdk-text.ts";
import type { SavedCall, SavedItem } from "../../../services/trace/trace-schema.ts";
import { newestMessageIndex } from "../../../services/trace/turns.ts";
import { Fold, Json, type Parent, Verbatim } from "../design/parts.tsx";

/** Longer history is folded, so that the newest message stays in sight. */
const MAX_UNFOLDED_ITEMS = 4;
const COPIED_MS = 1_500;

export function SentRequest(call: SavedCall): VNode {
  const { body, instructions, tools, outputSchema, vectorStoreIds } = call;
  const items = call.items.map((item, index) => <SentItem key={index} item={item} />);
  const history = items.splice(0, Math.max(0, newestMessageIndex(call)));
  const isLong = history.length > MAX_UNFOLDED_ITEMS;
  return (
    <>
      <Part title="Input sent">
        {isLong ? (
          <Fold title={`History: ${plural(history.length, "item")}`}>{history}</Fold>
        ) : (
          history
        )}
        {items}
      </Part>
      {tools.length + vectorStoreIds.length > 0 && (
        <Part title="Tools and handoffs sent">
          {tools.map((tool) => (
            <SentTool key={tool.name} {...tool} />
          ))}
          {vectorStoreIds.length > 0 && (
            <Item label="hosted tool" name="file_search" text={vectorStoreIds.join("\n")} />
          )}
        </Part>
      )}
      <Part title="Instructions sent">
        <Verbatim>
          <Marked text={instructions || "(none)"} place="instructions" />
        </Verbatim>
      </Part>
      {outputSchema && (
        <Fold title="Output type">
          <Json value={outputSchema} />
        </Fold>
      )}
      <Fold title="The request's body, as JSON">
        <Json value={body} />
      </Fold>
    </>
  );
}

export function SentTool(tool: SavedCall["tools"][number]): VNode {
  const text = useRef<HTMLDivElement>(null);
  const [done, setDone] = useState<string>();
  const copy = async (): Promise<void> => {
    // Selected as well, for a browser that keeps the clipboard from local files.
    getSelection()?.selectAllChildren(text.current as Node);
    const copied = navigator.clipboard.writeText(tool.description).then(() => "Copied");
    setDone(await copied.catch(() => "Selected"));
    setTimeout(() => setDone(undefined), COPIED_MS);
  };
  return (
    <div class="item">
      <ItemHead label={isHandoffTool(tool) ? "handoff" : "tool"} name={tool.name}>
        {tool.description && (
          <button type="button" class="copy push" aria-live="polite" onClick={copy}>
            {done ?? "Copy description"}
          </button>
        )}
      </ItemHead>
      <div class="text" ref={text}>
        <Marked text={tool.description || "(no description)"} place="description" />
      </div>
      <Fold title="Parameters">
        <Json value={tool.parameters} />
      </Fold>
    </div>
  );
}

export function SentItem({ item }: { item: SavedItem }): VNode {
  if (item.type === "message") return <Item label={item.role} text={item.text} />;
  if (item.type === "call") return <Item label="call" name={item.name} text={item.arguments} />;
  return <Item label="result" text={item.output} place="result" />;
}

interface ItemProps {
  label: string;
  name?: string;
  text: string;
  place?: Place;
}

export function Item({ label, name, text, place }: ItemProps): VNode {
  return (
    <div class="item">
      <ItemHead label={label} name={name} />
      <Verbatim>{place ? <Marked text={text} place={place} /> : text}</Verbatim>
    </div>
  );
}

function ItemHead({ label, name, children }: Parent & { label: string; name?: string }): VNode {
  return (
    <div class="row">
      <small class="quiet">{label}</small>
      {name && (
        <code class="lines">
          <Marked text={name} place="name" />
        </code>
      )}
      {children}
    </div>
  );
}

export function Part({ title, children }: Parent & { title: string }): VNode {
  return (
    <div class="stack part">
      <p class="eyebrow">{title}</p>
      {children}
    </div>
  );
}

export function Marked({ text, place }: { text: string; place: Place }): VNode {
  const parts = splitSdkText(text, place).map(({ text, sdkNote }) =>
    sdkNote ? (
      <mark key={text} title={sdkNote}>
        {text}
      </mark>
    ) : (
      text
    ),
  );
  return <>{parts}</>;
}
