/**
 * The packages that are compiled into the child, so that checks and learners share one copy.
 * Each runs on first use. Any other part of these packages is loaded from `node_modules`.
 */
export const BUNDLED_PACKAGES: Record<string, () => Record<string, unknown>> = {
  "@openai/agents": () => require("@openai/agents"),
  "@openai/agents/utils": () => require("@openai/agents/utils"),
  "@openai/agents-core": () => require("@openai/agents-core"),
  "@openai/agents-core/extensions": () => require("@openai/agents-core/extensions"),
  "@openai/agents-core/model": () => require("@openai/agents-core/model"),
  "@openai/agents-core/types": () => require("@openai/agents-core/types"),
  "@openai/agents-core/utils": () => require("@openai/agents-core/utils"),
  openai: () => require("openai"),
  "openai/error": () => require("openai/error"),
  "openai/core/error": () => require("openai/core/error"),
  "openai/helpers/zod": () => require("openai/helpers/zod"),
  "openai/uploads": () => require("openai/uploads"),
  zod: () => require("zod"),
  "zod/v4": () => require("zod/v4"),
  "zod/v4/core": () => require("zod/v4/core"),
  pg: () => require("pg"),
  "gpt-tokenizer": () => require("gpt-tokenizer"),
  "gpt-tokenizer/encoding/o200k_base": () => require("gpt-tokenizer/encoding/o200k_base"),
};
