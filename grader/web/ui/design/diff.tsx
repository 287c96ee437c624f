import type { VNode } from "preact";

const TONES: Record<string, string> = { "-": "bad", "+": "good", "@": "accent" };

/** A unified diff. */
export function Diff({ text }: { text: string }): VNode {
  return (
    <div class="text diff">
      {text.split("\n").map((line, index) => (
        <div key={index} data-tone={TONES[line.charAt(0)]}>
          {line}
        </div>
      ))}
    </div>
  );
}
