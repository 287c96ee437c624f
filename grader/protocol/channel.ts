import type { ChildProcess } from "node:child_process";
import { type BirpcReturn, type ChannelOptions, createBirpc } from "birpc";

export type Peer<Remote extends object> = BirpcReturn<Remote, object>;

/** Calls to and from a child process. They have no time limit of their own. */
export function connectToChild<Remote extends object>(
  child: ChildProcess,
  local: object,
): Peer<Remote> {
  return connect(local, {
    // A send to a process that has died needs no report: its exit is one.
    post: (message) => child.send(message, () => {}),
    // The listener rejects what is no call and no answer.
    on: (listener) =>
      child.on("message", (message) =>
        Promise.resolve(listener(message)).catch(() => child.emit("garbled")),
      ),
  });
}

export function connect<Remote extends object>(
  local: object,
  transport: Pick<ChannelOptions, "post" | "on">,
): Peer<Remote> {
  return createBirpc<Remote, object>(local, { ...transport, timeout: -1 });
}

export interface ParentChannel<Remote extends object> {
  parent: Peer<Remote>;
  /** Lets the event loop run dry while `work` waits, as it would in a process with no parent. */
  withoutKeepingAlive<Result>(work: () => Promise<Result>): Promise<Result>;
  /** From now on, the process ends when it has nothing left to do. */
  letGo(): void;
}

export function connectToParent<Remote extends object>(local: object): ParentChannel<Remote> {
  const send = process.send?.bind(process);
  if (!send) throw new Error("This process must be started by the workbook's runner.");
  // The channel is ours. Learners' code sees what it would see when started by hand.
  process.send = undefined;

  let holds = 1;
  const hold = (change: number): void => {
    holds += change;
    if (holds > 0) process.channel?.ref();
    else process.channel?.unref();
  };
  const around = async <Result>(change: number, work: () => Promise<Result>): Promise<Result> => {
    hold(change);
    try {
      return await work();
    } finally {
      hold(-change);
    }
  };
  const parent = createBirpc<Remote, object>(local, {
    // A send to a parent that has died must not end the process before it has cleaned up.
    post: (message) => send(message, () => {}),
    on: (listener) => process.on("message", listener),
    timeout: -1,
    onRequest: (request, next) => around(1, () => next(request)),
  });
  return { parent, withoutKeepingAlive: (work) => around(-1, work), letGo: () => hold(-1) };
}
