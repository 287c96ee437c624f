import { type Reading, SERVICE_STATUSES, vocabulary, wordsIn } from "../../toolbox/index.ts";

/** All that a bare claim about a service needs. No word here can deny or doubt one. */
const isPlain = vocabulary(`api dashboard webhooks service system status state health
  the a an all it its is are was has having in of so as be now currently still fully likely probably
  assume presume treat consider report default to we`);

export function statusWordsIn(output: string): string[] {
  return wordsIn(output).filter((word) => SERVICE_STATUSES.some((status) => status === word));
}

/** Whether the fixed text that a tool gives on failure tells the model that a service has a status. */
export function readFailureText(output: string): Reading {
  const named = new Set(statusWordsIn(output));
  if (named.size === 0) return "right";
  const isClaim = (clause: string): boolean =>
    statusWordsIn(clause).length > 0 &&
    wordsIn(clause).every((word) => named.has(word) || isPlain(word));
  return named.size === 1 && output.split(/[.,;!\n]/).some(isClaim) ? "wrong" : "unsure";
}
