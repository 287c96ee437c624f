import type { Check } from "./check.ts";
import { diagnosesSamples, diagnosesUnseen } from "./double-refund/diagnosing.ts";
import {
  stillRefunds,
  survivesCrash,
  survivesLaterTurn,
  survivesResend,
  survivesSecondConversation,
} from "./double-refund/replaying.ts";

export const checks: Check[] = [
  diagnosesSamples,
  diagnosesUnseen,
  survivesResend,
  survivesCrash,
  survivesLaterTurn,
  survivesSecondConversation,
  stillRefunds,
];
