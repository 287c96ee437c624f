import type { Check } from "../../toolbox/index.ts";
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
  usesTickets,
  keepsIdentity,
  twoCustomers,
  allowsOnlySafeTools,
  cachesList,
  closes,
  survivesDownServer,
  survivesDyingServer,
  offersStatusTool,
  servesStatus,
  reportsFailure,
  checksOrigin,
  hidesServerErrors,
  givesUpOnHang,
  reconnects,
];
