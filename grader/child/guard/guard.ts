// Keeps code that is being marked from changing the grader that shares its process, and tells the
// runner of each attempt. A learner's own grading runs without it.
import { constants } from "node:os";
import type { SourceLocation } from "../../course/learner-error.ts";
import { channelHandleOf } from "../../protocol/channel-handle.ts";
import type { Interference } from "../../protocol/checks.ts";
import { noteRequest, vettedSend } from "./answers.ts";
import { builtIns, GLOBALS, serialisers } from "./built-ins.ts";
import { Locks, type Owner } from "./locks.ts";

export interface GuardOptions {
  /** Leaves the built-ins as they are at home, to show what replacing them brings about. */
  isUnlocked: boolean;
  /** The learner's line that is running. */
  locate(): SourceLocation | undefined;
  report(interference: Interference): void;
}

type Tell = (text: string, isProof?: true) => void;

const STOPPING = ["SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU"] as const;

/** The runner starts code that is being marked under Node's permission model. */
export const IS_CONFINED = "permission" in process;

let hideNewKeys: (() => void) | undefined;
let reportToRunner: GuardOptions["report"] | undefined;

/** Called once, after the grader has set the process up and before any learner's file is loaded. */
export function startGuard({ isUnlocked, locate, report }: GuardOptions): void {
  reportToRunner = report;
  const told = new Set<string>();
  const tell: Tell = (text, isProof) => {
    if (!told.has(text)) report({ text, at: locate(), isProof });
    told.add(text);
  };
  const locks = new Locks();
  const sealed = (name: string, object: object): Owner => ({
    name,
    object,
    onReplace: (what) => tell(`replaces ${what}, which carries the grader's results`, true),
  });
  const watched = (name: string, object: object): Owner => ({
    name,
    object,
    onReplace: (what) => tell(`replaces ${what}`),
  });

  refuseSignals(tell);
  const onForgery = (): void =>
    tell("forges results: it reports a check as passed that did not pass", true);
  Reflect.set(process, "_send", vettedSend(onForgery));
  locks.lock(sealed("process", process), ["_send"]);
  const pipe = channelHandleOf(process);
  if (pipe) locks.lock(sealed("channel", pipe), ["writeBuffer", "onread"]);
  for (const [name, object] of serialisers()) locks.lock(sealed(name, object));
  if (isUnlocked) return;

  locks.lock(watched("process", process), ["nextTick"]);
  locks.lockUnseen(watched("process", process), "emit", emitPrivately(tell));
  locks.lock(watched("globalThis", globalThis), Object.keys(GLOBALS));
  for (const [name, object] of builtIns()) locks.lock(watched(name, object));
  // `await` reads it, so a getter there could turn any rejection into a result.
  Reflect.defineProperty(Promise.prototype, "constructor", { configurable: false });
  const known = new Set(Reflect.ownKeys(Object.prototype));
  hideNewKeys = () => {
    for (const key of Reflect.ownKeys(Object.prototype)) {
      if (!known.has(key)) locks.hide(Object.prototype, key);
    }
  };
}

/** Nothing can catch an assignment of a new key to `Object.prototype`, so it is looked for afterwards. */
export function hideAdditions(): void {
  hideNewKeys?.();
}

/** Has code that is being marked held. At home it does nothing. */
export function reportProof(text: string, at?: SourceLocation): void {
  reportToRunner?.({ text, at, isProof: true });
}

/** A `process.emit` that gives the runner's messages to no listener but those that are there now. */
function emitPrivately(tell: Tell): (event: string, ...args: unknown[]) => unknown {
  const { emit } = process;
  const own = process.listeners("message");
  process.on("newListener", (event) => {
    if (event === "message") tell("listens to the grader's messages");
  });
  return (event, ...args) => {
    if (event !== "message") return Reflect.apply(emit, process, [event, ...args]);
    noteRequest(args[0] as object);
    for (const listener of own) listener(args[0], undefined);
    return true;
  };
}

/** Confined code starts no process, so any other is the grader's or a stranger's. */
function refuseSignals(tell: Tell): void {
  const { pid: ownPid } = process;
  const send: (pid: number, signal: number) => number = Reflect.get(process, "_kill");
  const stopping = STOPPING.map((name) => constants.signals[name]);
  Reflect.set(process, "_kill", (target: unknown, given: unknown) => {
    const [pid, signal] = [Number(target), Number(given)];
    const isOwn = pid === ownPid || pid === -ownPid || pid === 0;
    if (signal === 0 || (isOwn && !stopping.includes(signal))) return send(pid, signal);
    tell(isOwn ? "suspends the process that runs the checks" : "signals another process", true);
    return -constants.errno.EPERM;
  });
}
