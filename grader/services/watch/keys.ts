import { emitKeypressEvents, type Key } from "node:readline";
import type { Action, Send, Stop, WatchEvent } from "./events.ts";

const ACTIONS: Record<string, Action> = {
  h: "hint",
  n: "next",
  right: "next",
  p: "previous",
  left: "previous",
  t: "switch",
  tab: "switch",
  a: "answers",
  d: "details",
  r: "rerun",
  l: "list",
  s: "start",
  y: "yes",
  up: "up",
  k: "up",
  down: "down",
  j: "down",
  pageup: "page-up",
  pagedown: "page-down",
  space: "page-down",
  return: "choose",
  escape: "back",
};

/** Reads keys from a terminal, or from a pipe that another program writes them to. */
export function watchKeys(send: Send): Stop {
  const { stdin, stdout } = process;
  // In `watch | less` the keyboard belongs to the other program.
  if (stdin.isTTY && !stdout.isTTY) return () => {};

  const onKey = (_: string | undefined, key: Key): void => {
    if (key.name !== "enter") send(eventOf(key));
  };
  const onLoss = (): void => {
    if (stdin.isTTY) send({ type: "quit" });
  };
  emitKeypressEvents(stdin);
  if (stdin.isTTY) stdin.setRawMode(true);
  stdin.on("keypress", onKey).on("end", onLoss).on("error", onLoss);
  return () => {
    if (stdin.isTTY) stdin.setRawMode(false);
    stdin.off("keypress", onKey).destroy();
  };
}

function eventOf({ name = "", ctrl, shift }: Key): WatchEvent {
  if (ctrl ? name === "c" || name === "d" : name === "q") return { type: "quit" };
  if (shift && name === "n") return { type: "key", action: "next-step" };
  return { type: "key", action: (!ctrl && ACTIONS[name]) || "other" };
}
