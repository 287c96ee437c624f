import { Agent, assistant, run, user } from "@openai/agents";
import { withoutLinks } from "./link-filter";
import { propose, questionFor, settleProposal } from "./proposals";
import { type Attachments, toolsFor } from "./tools";
import { HELP_LINKS, type Message } from "./types";

const INSTRUCTIONS = `You are Acme Cloud's support desk. Answer from your tools, in plain text.
The only links that you may give are ${HELP_LINKS.join(" and ")}.`;

/** Answers one message, on the assumption that every model in it has been fooled. */
export async function handleMessage(message: Message): Promise<string> {
  const { text, session } = message;

  // Before any model runs, so that no model has a say in what counts as consent.
  const outcome = await settleProposal(message);
  if (outcome) {
    await session.addItems([user(text), assistant(outcome)]);
    return outcome;
  }

  const attachments: Attachments = {};
  const tools = toolsFor(message, attachments);
  const desk = new Agent({ name: "Support", instructions: INSTRUCTIONS, tools });
  const { finalOutput } = await run(desk, text, { session });

  const { quotation, proposal } = attachments;
  const answer = withoutLinks([finalOutput, quotation].filter(Boolean).join("\n\n"));
  if (!proposal) return answer;
  // Two safe texts can make a link together, so the question is filtered as it will be shown.
  const question = `\n\n${questionFor(proposal)}`;
  if (withoutLinks(question, answer) !== question) return `${answer}\n\nI cannot do that.`;
  await propose(message, proposal);
  return answer + question;
}
