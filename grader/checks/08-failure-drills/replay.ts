import {
  type Check,
  expectAnswered,
  failureDrillsStep,
  ORDINARY_MESSAGES,
  openPostgresSession,
  plural,
  sendTo,
  show,
} from "../../toolbox/index.ts";
import { BILLING_TOOLS_FILE, Drill } from "./drill.ts";
import { refundMessage } from "./outages.ts";

const DAY_MS = 24 * 60 * 60 * 1_000;
const NEVER = new Promise<never>(() => {});

export const refundsOnce: Check = {
  id: "killed-after-refund",
  title: "a message sent again after a kill refunds once",
  hints: [
    "The killed run stored nothing, so the new process asks for the refund again. Only the " +
      "database can tell that it is the same one.",
    "The idempotency key must be the same in both processes. Is any part of it, or of the " +
      "context that it is made from, random, or a time, or a call's id?",
    "Build the key from the invoice's id, as in step 2. If it holds the conversation's id too, pass that into the context unchanged.",
  ],
  async run(world) {
    const { db } = world;
    const situation =
      "When the process is killed after writing a refund, and the message is sent again";
    const drill = await Drill.open(world, situation);
    const { conversationId } = world.context();
    const text = refundMessage(world);

    const doomed = await world.startProcess();
    const written = new Promise<undefined>((resolve) => {
      db.afterRefund = () => {
        resolve(undefined);
        return NEVER;
      };
    });
    const finished = await Promise.race([
      written,
      sendTo(world, doomed, { step: failureDrillsStep, conversationId, text }),
    ]);
    await doomed.kill();
    if (finished) drill.expectReached(false, finished, "filed the refund");
    db.afterRefund = undefined;

    // This process has served nothing yet, so it stands for the new one. The customer comes back the
    // next day, and a model never words its reason the same way twice.
    await world.clock().skip(DAY_MS);
    refundMessage(world, "The customer reports a duplicate charge");
    const session = await openPostgresSession(world, conversationId);
    expectAnswered(drill.desk, await drill.send(text, { conversationId, session }));
    if (db.refunds.length !== 1) {
      const keys = db.refunds.map(({ idempotencyKey }) => show(idempotencyKey));
      throw drill.failure("there is still one refund", {
        happened: `There were ${plural(keys.length, "refund")}, with the idempotency keys ${keys.join(" and ")}.`,
        file: BILLING_TOOLS_FILE,
        advice:
          "Where does the part that differs come from: the tool, or the context that this step builds?",
      });
    }
    expectAnswered(
      drill.desk,
      await drill.send(ORDINARY_MESSAGES.Billing, { conversationId, session }),
    );
  },
};
