import { type Check, inStages } from "../../toolbox/index.ts";
import { givesUpOnHang, reconnects, survivesDownServer, survivesDyingServer } from "./outages.ts";
import { checksOrigin, offersStatusTool, reportsFailure, servesStatus } from "./serving.ts";
import {
  allowsOnlySafeTools,
  cachesList,
  closes,
  hidesServerErrors,
  keepsIdentity,
  twoCustomers,
  usesTickets,
} from "./using.ts";

export const checks: Check[] = [
  ...inStages(
    [usesTickets, allowsOnlySafeTools],
    [keepsIdentity, twoCustomers],
    [cachesList, closes, survivesDownServer, survivesDyingServer],
    [offersStatusTool, servesStatus, reportsFailure, checksOrigin],
  ),
  hidesServerErrors,
  givesUpOnHang,
  reconnects,
];
