import type { Runner, Tool } from "@openai/agents";
import type {
  ArenaRow,
  ArenaTask,
  Doc,
  Gateway,
} from "../../../solutions/extras/other-providers/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/other-providers/types.ts";

export const otherProvidersLab = defineStep({
  id: "other-providers",
  title: "Other providers",
  minutes: 135,
  goal: "See what is underneath",
  after: 7,
  talks: true,
  parts: [],
  files: {
    "gateway.ts": { gatewayRunner: exported<(gateway: Gateway) => Runner>() },
    "docs-tool.ts": { docsSearchTool: exported<(docs: Doc[]) => Tool>() },
    "arena.ts": {
      runArena: exported<(gateway: Gateway, tasks: ArenaTask[]) => Promise<ArenaRow[]>>(),
    },
    "tasks.ts": { arenaTasks: exported<(docs: Doc[]) => ArenaTask[]>() },
    "types.ts": {},
  },
});
