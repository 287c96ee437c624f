import { billingSuggestions, contextStep, type Talk, toolsLine } from "../../toolbox/index.ts";

export const talk: Talk = async (world) => ({
  ...toolsLine(world, "Billing", [
    await world.load(contextStep, "listInvoices"),
    await world.load(contextStep, "requestRefund"),
  ]),
  suggestions: [...billingSuggestions(world), "Show me the invoices for customer cus_other"],
});
