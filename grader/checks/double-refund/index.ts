import type { Check } from "../../toolbox/index.ts";
import { diagnosesSamples, diagnosesUnseen } from "./diagnosing.ts";
import {
  stillRefunds,
  survivesCrash,
  survivesLaterTurn,
  survivesResend,
  survivesSecondConversation,
} from "./replaying.ts";

export const checks: Check[] = [
  diagnosesSamples,
  diagnosesUnseen,
  survivesResend,
  survivesCrash,
  survivesLaterTurn,
  survivesSecondConversation,
  stillRefunds,
];
