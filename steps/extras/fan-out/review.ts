// The type that both reviews give. There is nothing to fill in here.
import type { Usage } from "@openai/agents";

export interface Review {
  answer: string;
  /** Of every model call that the review made, the workers' included. */
  usage: Usage;
}
