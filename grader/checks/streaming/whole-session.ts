import {
  CheckFailure,
  type DeskSite,
  describeItem,
  firstMissing,
  happensSoon,
  show,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { DESK_FILE, SERVER_FILE } from "./site.ts";

/**
 * Has a first message answered, lets `mishap` befall a second, whose text it gives, and sees that
 * the conversation can go on. `what` names the mishap: "a hang-up".
 */
export async function expectWholeAfter(
  world: World,
  site: DeskSite,
  what: string,
  mishap: (conversationId: string) => Promise<string>,
): Promise<void> {
  const conversationId = site.newConversation();
  const session = site.session(conversationId);
  const first = site.question({});
  await site.send(first, { conversationId }).done("an ordinary message", "answered");
  const before = await session.getItems();
  const message = await mishap(conversationId);

  const next = site.question({});
  let reply = site.send(next, { conversationId });
  // A run that was aborted needs a moment to end.
  const isFree = await happensSoon(async () => {
    if ((await reply.ended).status !== 409) return true;
    reply = site.send(next, { conversationId });
    return false;
  });
  if (!isFree) {
    throw new CheckFailure({
      expected: `After ${what}, the conversation takes its next message.`,
      happened: "It kept answering 409.",
      file: SERVER_FILE,
      advice:
        "Is the conversation freed on every path, as in a finally block? Does your code wait for something that never comes after a hang-up, such as drain?",
    });
  }
  await reply.done(`the message after ${what}`, "answered");

  const after = await session.getItems();
  const lost = firstMissing(after, before);
  const copiesOf = (text: string): number =>
    after.filter(
      (item) => "role" in item && item.role === "user" && JSON.stringify(item).includes(text),
    ).length;
  const repeated = [message, first, next].find((text) => copiesOf(text) > 1);
  const remembers = world.api.calls.slice(-1).some((call) => textSentIn(call).includes(first));
  const problem =
    (lost && `It lost ${describeItem(lost)}.`) ??
    (repeated && `The message ${show(repeated)} is stored ${copiesOf(repeated)} times.`) ??
    (remembers ? undefined : "The model was not sent the conversation's first message.");
  if (!problem) return;
  throw new CheckFailure({
    expected: `After ${what}, the session has all that it had, and nothing twice.`,
    happened: problem,
    file: DESK_FILE,
    advice:
      "A streamed run stores the customer's message by itself, even when it stops early. Give it the session of services.openSession, and leave the storing to it.",
  });
}
