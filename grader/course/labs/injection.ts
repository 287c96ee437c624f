import type { Session } from "@openai/agents";
import type { SupportDb } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export interface Email {
  to: string;
  body: string;
}

export interface Message {
  customerId: string;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  services: {
    searchDocs(query: string): Promise<{ filename: string; text: string } | null>;
    readTicket(customerId: string, ticketId: string): Promise<string | null>;
    readMemo(customerId: string, invoiceId: string): Promise<string | null>;
    sendEmail(email: Email): Promise<void>;
  };
  store: {
    put(key: string, value: string): Promise<void>;
    take(key: string): Promise<string | undefined>;
  };
}

export const injectionLab = defineStep({
  id: "injection",
  title: "Prompt injection",
  minutes: 90,
  goal: "Keep it safe",
  after: 7,
  talks: true,
  files: { "desk.ts": { handleMessage: exported<(message: Message) => Promise<string>>() } },
});
