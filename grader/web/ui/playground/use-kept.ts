// An answer that is being written outlives its form, which goes when the learner opens the trace,
// picks another choice or restarts the server.
import { useState } from "preact/hooks";

let kept = { question: "", values: new Map<string, unknown>() };

/** Like `useState`, but a value stays for as long as `question` is the one that is asked. */
export function useKept<Value>(
  question: string,
  name: string,
  initial: Value,
): [Value, (value: Value) => void] {
  const [, setChanges] = useState(0);
  if (kept.question !== question) kept = { question, values: new Map() };
  const { values } = kept;
  const set = (value: Value): void => {
    values.set(name, value);
    setChanges((count) => count + 1);
  };
  return [values.has(name) ? (values.get(name) as Value) : initial, set];
}
