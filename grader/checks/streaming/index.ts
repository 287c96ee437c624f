import { streamingLab } from "../../course/labs/streaming.ts";
import {
  type Check,
  keepsBudget,
  keepsDocsSearch,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "../../toolbox/index.ts";
import { failureIsAnEvent, hangUp, keepsTurnCap, shutdown } from "./endings.ts";
import { blockedStreamsNothing, eventsInOrder, storedBeforeDone, streamsText } from "./events.ts";
import { badRequests, bodyLimit, identity, oneAtATime, ownership } from "./refusing.ts";

export const checks: Check[] = [
  keepsRouting(streamingLab),
  keepsTurnCap,
  keepsBudget(streamingLab),
  keepsDocsSearch(streamingLab),
  keepsGrouping(streamingLab),
  keepsTracingChoice(streamingLab),
  streamsText,
  eventsInOrder,
  storedBeforeDone,
  identity,
  ownership,
  badRequests,
  oneAtATime,
  blockedStreamsNothing,
  failureIsAnEvent,
  hangUp,
  shutdown,
  bodyLimit,
];
