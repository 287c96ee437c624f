import { type Check, inStages } from "../../toolbox/index.ts";
import { agentAnswers, helloAgent } from "./script.ts";
import {
  fetchesPage,
  hasDescription,
  offersServices,
  passesStatusOn,
  survivesHttp500,
} from "./status-tool.ts";

export const checks: Check[] = [
  ...inStages(
    [agentAnswers],
    [hasDescription, offersServices],
    [fetchesPage, passesStatusOn],
    [helloAgent],
    [survivesHttp500],
  ),
];
