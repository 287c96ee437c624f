import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon.tsx";
import { Empty } from "../design/parts.tsx";
import { link } from "./connection.ts";
import { reasonOf } from "./messages.tsx";

export interface Loading<Value> {
  value?: Value;
  error?: string;
}

/** Asks the server, and again when a `dependency` changes or the connection returns. The last answer stays meanwhile. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  dependencies: unknown[],
): Loading<Value> {
  const [loading, setLoading] = useState<Loading<Value>>({});
  const isOpen = link.value === "open";
  useEffect(() => {
    if (!isOpen) return;
    let isWanted = true;
    load().then(
      (value) => isWanted && setLoading({ value }),
      (error) => isWanted && setLoading((last) => ({ ...last, error: reasonOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [isOpen, ...dependencies]);
  return loading;
}

interface LoadedProps<Value> extends Loading<Value> {
  /** What is being loaded: "The trace". */
  what: string;
  children(value: Value): ComponentChildren;
}

export function Loaded<Value>({ what, value, error, children }: LoadedProps<Value>): VNode {
  if (value !== undefined) return <>{children(value)}</>;
  if (!error) return <Busy>{`Loading ${what.toLowerCase()}…`}</Busy>;
  return (
    <Empty title={`${what} cannot be shown`}>
      <p class="lines quiet">{error}</p>
    </Empty>
  );
}

export function Busy({ children }: { children: string }): VNode {
  return (
    <p class="row quiet busy">
      <Icon name="busy" /> {children}
    </p>
  );
}
