import type pg from "pg";
import type { LiveServices, Telemetry } from "../../../solutions/extras/go-live/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";
import { nightShiftLab } from "./night-shift.ts";
import { type DeskServer, streamingLab } from "./streaming.ts";

export type * from "../../../solutions/extras/go-live/types.ts";
export type { DeskServer };

export const goLiveLab = defineStep({
  id: "go-live",
  title: "Going live",
  minutes: 330,
  goal: "Ship it",
  after: 8,
  afterLabs: [streamingLab, nightShiftLab],
  talks: true,
  usesPostgres: true,
  packages: [
    "@opentelemetry/api",
    "@opentelemetry/exporter-trace-otlp-http",
    "@opentelemetry/resources",
    "@opentelemetry/sdk-trace-base",
  ],
  files: {
    "server.ts": { createLiveServer: exported<(services: LiveServices) => DeskServer>() },
    "tables.ts": { migrate: exported<(pool: pg.Pool) => Promise<void>>() },
    "telemetry.ts": { exportTraces: exported<(url: string) => Telemetry>() },
  },
});
