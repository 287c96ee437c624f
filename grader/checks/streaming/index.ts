import { streamingLab } from "../../course/labs/streaming.ts";
import {
  type Check,
  inStages,
  keepsBudget,
  keepsDocsSearch,
  keepsGrouping,
  keepsRouting,
  keepsTracingChoice,
} from "../../toolbox/index.ts";
import { blockedStreamsNothing, eventsInOrder, storedBeforeDone, streamsText } from "./events.ts";
import { failureIsAnEvent, keepsTurnCap } from "./failures.ts";
import { hangUp } from "./hang-up.ts";
import { badRequests, bodyLimit, identity, oneAtATime, ownership } from "./refusing.ts";
import { shutdown, stalledUpload } from "./shutdown.ts";

export const checks: Check[] = [
  ...inStages(
    [
      keepsRouting(streamingLab),
      keepsTurnCap,
      keepsBudget(streamingLab),
      keepsDocsSearch(streamingLab),
      keepsGrouping(streamingLab),
      keepsTracingChoice(streamingLab),
    ],
    [streamsText, eventsInOrder, storedBeforeDone, blockedStreamsNothing],
    [identity, ownership, badRequests, failureIsAnEvent],
    [hangUp, oneAtATime],
    [shutdown],
  ),
  bodyLimit,
  stalledUpload,
];
