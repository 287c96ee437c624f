import {
  BudgetMeter,
  type Check,
  CheckFailure,
  checkBudgetOn,
  checkBudgetOnOtherPlans,
  deskCalls,
  forEachCase,
  intentOfTurn,
  LONG_CONVERSATION_TURNS,
  loadBudget,
  messageOfTurn,
  messageWithLog,
  sessionsStep,
  storedTurn,
  textSentIn,
  WatchedConversation,
} from "../../toolbox/index.ts";
import { range } from "./store.ts";
import { noteNeedlessCut } from "./trimming.ts";

export const keepsToBudget: Check = {
  id: "history-budget",
  title: "a conversation of 40 messages keeps to the budget, and is stored whole",
  hints: [
    "The SDK sends all that the session holds, unless the run is told how to choose.",
    "Pass trimHistory as the run's sessionInputCallback. It shapes the request and leaves " +
      "storage alone.",
    "Walk back over whole exchanges, adding up countTokens(JSON.stringify(exchange)), and stop " +
      "before the one that would pass the budget.",
  ],
  async run(world) {
    const conversation = await WatchedConversation.open(world, sessionsStep);
    const meter = new BudgetMeter(await loadBudget(world), conversation.desk.file);
    await forEachCase(
      range(1, LONG_CONVERSATION_TURNS),
      (turn) => `in message ${turn}`,
      async (turn) => {
        world.model.cue(messageOfTurn(turn), intentOfTurn(turn));
        const exchange = await conversation.send(messageOfTurn(turn));
        meter.expectWithinBudget(exchange);
        const sent = deskCalls(exchange.calls).map(textSentIn).join("\n");
        if (turn === 1 || sent.includes(messageOfTurn(turn - 1))) return;
        throw new CheckFailure({
          expected: "However long the conversation, the model is sent the last exchange.",
          happened: `No request held message ${turn - 1}.`,
          file: conversation.desk.file,
          advice: "Does the run use the session, and does trimming keep its newest end?",
          hints: [
            "The request is within the budget, but it lacks the newest part of the history.",
            "Pass `session` to the run. In trimHistory, drop the oldest exchanges, and always keep the last one.",
          ],
        });
      },
    );
    await checkBudgetOnOtherPlans(world, conversation, meter);
    await noteNeedlessCut(world);
  },
};

export const budgetsLongLogs: Check = {
  id: "long-logs",
  title: "the budget holds when customers paste long logs",
  stretch: true,
  hints: [
    "Ten short messages and ten pasted logs are the same number of items.",
    "Add up tokens, and test an exchange before you keep it. Only the last one gets in free.",
  ],
  async run(world) {
    const budget = await loadBudget(world);
    const twoWillNotFit = range(3, 8).flatMap((turn) =>
      storedTurn(turn, messageWithLog(budget * 0.7)),
    );
    const oneWillNotFit = [...storedTurn(9, messageWithLog(budget * 1.5)), ...storedTurn(10)];
    await checkBudgetOn(world, sessionsStep, [twoWillNotFit, oneWillNotFit], "pasted logs");
  },
};
