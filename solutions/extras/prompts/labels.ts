import type { Label } from "./types";

export const labels: Record<string, Label> = {
  t1: "no-call",
  t2: "wrong-arguments",
  t3: "wrong-tool",
  t4: "ok",
  // The reply is true to the tool's result, and the result is about another plan.
  t5: "wrong-arguments",
  t6: "wrong-arguments",
  // It invents numbers too, but the wrong tool came first.
  t7: "wrong-tool",
  t8: "ungrounded",
};
