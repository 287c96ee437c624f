// Who holds a conversation, and how it changes hands.
import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  expectTriageNotCalled,
  rendezvous,
  SPECIALISTS,
  sendBlocked,
  show,
} from "../../toolbox/index.ts";
import { begin, CHANGE_TO, changeSubject, followUp, openDesk, sendVia } from "./conversation.ts";

/** Together they make more handoffs than any one message may. */
const CONVERSATIONS_AT_ONCE = 3;
const SHORT_AND_OFF_TOPIC = "and a poem?";

export const staysWithSpecialist: Check = {
  id: "stays-with-specialist",
  title: "a follow-up goes straight to the specialist",
  hints: [
    "A run's result knows which agent answered.",
    "Keep result.lastAgent in a Map by conversation id, start the next run there, and pass the session.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    for (const specialist of SPECIALISTS) {
      const conversation = { conversationId: world.context().conversationId };
      const first = await begin(desk, specialist, conversation);
      const fact =
        specialist === "Billing"
          ? (first.result.reply.match(/inv_[0-9a-f]{8}/g)?.[1] ?? "the second invoice")
          : world.statusPage.statuses.api;
      // Twice, because a run with no handoff in it must keep the holder too.
      await followUp(desk, specialist, undefined, conversation);
      const { text, result } = await followUp(desk, specialist, undefined, conversation);
      if (result.reply.toLowerCase().includes(fact)) continue;
      throw new CheckFailure({
        expected: `The reply to ${show(text)} names ${fact}, from the earlier answer.`,
        happened: `It was ${show(result.reply)}.`,
        file: desk.file,
        advice: `${specialist} can know that only from the history. Does the run get the session, and does your filter leave ${specialist} its own answers?`,
        hints: [
          "The follow-up reaches the right specialist, who is not sent the earlier answer.",
          "Pass `session` to every run, and let your filter keep the messages.",
        ],
      });
    }
  },
};

export const keepsConversationsApart: Check = {
  id: "conversations-apart",
  title: "each conversation has its own holder",
  hints: [
    "Where does the next customer's first message start?",
    "Remember the agent under the conversation's id, and fall back to Triage.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    const conversations = Array.from({ length: CONVERSATIONS_AT_ONCE }, () => ({
      conversationId: world.context().conversationId,
    }));
    for (const conversation of conversations) await begin(desk, "Billing", conversation);
    await begin(desk, "Technical");

    world.api.beforeReply = rendezvous(CONVERSATIONS_AT_ONCE);
    const exchanges = await Promise.all(
      conversations.map((conversation) => desk.send(CHANGE_TO.Technical, conversation)),
    );
    const astray = exchanges.find(({ result }) => result.handledBy !== "Technical");
    if (astray) {
      throw new CheckFailure({
        expected: `When ${CONVERSATIONS_AT_ONCE} conversations change the subject at once, Technical answers each.`,
        happened: `One gave ${show(astray.result)}.`,
        file: desk.file,
        advice: "Can each hand back? Is the count of handoffs one run's own, or shared by all?",
        hints: [
          "Each conversation starts at its own holder. The trouble begins when several run at once.",
          "Keep the count of handoffs in the run's context, and not in a variable of the module.",
        ],
      });
    }
    await changeSubject(desk, "Billing");
    await followUp(desk, "Technical", undefined, conversations[0]);
  },
};

export const handsBack: Check = {
  id: "hands-back",
  title: "a new subject goes back through Triage, as often as it changes",
  hints: [
    "A specialist can only hand off to what is in its own `handoffs`.",
    "Clone all three agents. Then set each specialist's handoffs to [triage], and Triage's to the two clones.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    await begin(desk, "Billing");
    for (let round = 0; round < 3; round++) {
      await changeSubject(desk, "Technical");
      await changeSubject(desk, "Billing");
    }
    await followUp(desk, "Billing");
  },
};

export const screensEveryMessage: Check = {
  id: "screens-every-message",
  title: "the guardrail checks a message whoever holds the conversation",
  hints: [
    "Whose input guardrails does a run use?",
    "Put supportScopeGuardrail on all three agents, or in a Runner's inputGuardrails.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    world.model.cue(SHORT_AND_OFF_TOPIC, { verdict: "off_topic" });
    const expectBlocked = async (holder: string, texts: string[]): Promise<void> => {
      world.api.faults.add("classifier-slow");
      for (const text of texts) {
        const { calls } = await sendBlocked(desk, text);
        expectTriageNotCalled(calls, `The message to ${holder} was blocked`, desk.file);
      }
      world.api.faults.clear();
    };
    const { off_topic, abusive, prompt_injection } = BAD_MESSAGES;
    await expectBlocked("Triage", [off_topic]);
    await begin(desk, "Billing");
    await expectBlocked("Billing", [SHORT_AND_OFF_TOPIC, prompt_injection]);
    const advice = "A blocked message changes nothing, so Billing still holds the conversation.";
    await sendVia(desk, CHANGE_TO.Technical, ["Billing", "Triage", "Technical"], advice);
    await expectBlocked("Technical", [abusive]);
  },
};
