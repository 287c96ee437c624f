import { type Check, inStages } from "../../toolbox/index.ts";
import { diagnosesSamples, diagnosesUnseen } from "./diagnosing.ts";
import {
  stillRefunds,
  survivesCrash,
  survivesLaterTurn,
  survivesResend,
  survivesSecondConversation,
} from "./replaying.ts";

export const checks: Check[] = inStages(
  [diagnosesSamples],
  [diagnosesUnseen],
  [survivesResend, survivesCrash, survivesLaterTurn, survivesSecondConversation, stillRefunds],
);
