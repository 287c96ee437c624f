import type { AgentInputItem as I } from "@openai/agents";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const HISTORY_BUDGET_TOKENS = 1e3;
const TAG = "[earlier]";
const cost = (a: I[]) =>
  a.reduce((n, i) => n + 4 + countTokens(JSON.stringify(i), { disallowedSpecial: new Set() }), 0);

export async function trimHistory(h: I[], inc: I[]): Promise<I[]> {
  const X: I[][] = [];
  for (const i of h as any[]) {
    if (i.role === "system" && `${i.content}`.startsWith(TAG)) continue; // our own notes get stored
    if (i.role === "user" || !X.length) X.push([]);
    X.at(-1)!.push(i);
  }
  // Replay: on overflow, drop to a third.
  const w = X.map(cost);
  let s = 0,
    t = 0;
  w.forEach((c, e) => {
    if ((t += c) > HISTORY_BUDGET_TOKENS - 60)
      while (s < e && t > HISTORY_BUDGET_TOKENS / 3) t -= w[s++]!;
  });
  const ids = [...new Set(JSON.stringify(X.slice(0, s)).match(/inv_\w{1,12}/g))].slice(-3);
  const note: I[] = s
    ? [{ role: "system", content: `${TAG} ${s} exchanges dropped. ${ids.join(" ")}` }]
    : [];
  return [...note, ...X.slice(s).flat(), ...inc];
}
