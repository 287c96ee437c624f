version: 1
drills:
  - id: 6a
    title: It breaks after a few messages
    level: 2
    from: A customer
    complaint: >-
      The chat works at first. After a couple of questions I get an error, and from then on nothing
      helps except starting a new chat.
    scene:
      messages:
        - Can you show me my invoices?
        - Is the API having an outage right now?
        - Is the dashboard working?
    shows: "request failed: HTTP 400"
    caughtBy: keeps-tool-pairs
    edits:
      history-budget.ts: |
        @@
        -  return [...kept.flatMap(({ exchange }) => exchange), ...incoming];
        +  return [...kept.flatMap(({ exchange }) => exchange).slice(-MAX_ITEMS), ...incoming];
        @@
         export const HISTORY_BUDGET_TOKENS = 3_000;
        +const MAX_ITEMS = 10;
    hints:
      - Read the input of the request that failed. What is its first item?
      - Where may a history be cut, so that no result loses its call?
    explanation: >-
      Keeping the last ten items cut between a call and its result, and the API refuses a result that
      has no call. Cut only where a user's message begins.
    ask: Why does the history get cut at user messages, and nowhere else?
    answer: A call and its result always lie between two user messages, so such a cut cannot part them.

  - id: 6b
    title: It forgets at once
    level: 1
    from: A customer
    complaint: >-
      Your assistant listed my invoices. In my very next message I referred to one of them, and it had
      no idea what I meant.
    scene:
      messages: [Can you show me my invoices?, "Please refund the second one, I was charged twice."]
    shows: "^(?![^]*was sent .*: user.*assistant user)"
    caughtBy: uses-session
    edits:
      handle-message.ts: |
        @@
        -  const { customerId, plan, conversationId, text, db, session } = message;
        +  const { customerId, plan, conversationId, text, db } = message;
        @@
        -      session,
    hints:
      - Look at what Triage was sent for the second message.
      - The caller passes a session in. Follow it.
    explanation: >-
      The run was never given the session, so nothing was loaded or stored. A model remembers nothing
      by itself, and sessionInputCallback does nothing without a session.
    ask: What does the SDK do with a session before a run, and after it?
    answer: It calls getItems and puts them before the new input. Then it stores the new items with addItems.

  - id: 6c
    title: The second message always fails
    level: 3
    from: The engineer on call
    complaint: >-
      A conversation's first message is answered, and its second never is. The rows in the database
      look right after the first.
    scene:
      messages: [Can you show me my invoices?, Is the API having an outage right now?]
    shows: "request failed: HTTP 400"
    caughtBy: uses-session
    edits:
      handle-message.ts: |
        @@
        -import { InputGuardrailTripwireTriggered, Runner } from "@openai/agents";
        +import { InputGuardrailTripwireTriggered, Runner, user } from "@openai/agents";
        @@
        -    const { finalOutput, lastAgent, state } = await runner.run(guardedTriage, text, {
        +    const input = [...(await session.getItems()), user(text)];
        +    const { finalOutput, lastAgent, state } = await runner.run(guardedTriage, input, {
    hints:
      - Count the items in the request that failed, and compare them with the first exchange.
      - Who loads the history when a run has a session?
    explanation: >-
      The desk loaded the history itself and also gave the run the session, which loads it again. The
      model was sent every item twice. With a session, pass only the new message.
    ask: Name two ways to give a run its history. Why must you choose one?
    answer: Pass the items as input, or pass a session. With both, each item is sent and stored twice.

  - id: 6d
    title: Nonsense from the second message on
    level: 2
    from: A colleague
    complaint: >-
      All our tests pass with the in-memory session. In production, on Postgres, conversations go wrong
      as soon as the customer writes again.
    scene:
      usesStore: true
      messages: [Can you show me my invoices?, Is the API having an outage right now?]
    shows: "was sent .*: assistant"
    caughtBy: keeps-order
    edits:
      postgres-session.ts: |
        @@
        -    return rows.map((row) => row.item).reverse();
        +    return rows.map((row) => row.item);
    hints:
      - Read the history that Triage was sent for the second message, from the top.
      - The query sorts so that LIMIT keeps the newest rows. Which order must getItems return?
    explanation: >-
      The query sorts newest first, so that a limit keeps the newest items, but getItems must return
      them oldest first. The model was sent the conversation backwards.
    ask: Why not simply sort in ascending order in the query?
    answer: With a limit, that would return the oldest items, and getItems must return the newest.

  - id: 6e
    title: Long chats cost more and more
    level: 2
    from: The colleague who pays the model's bill
    complaint: >-
      We agreed on a budget for how much history a request may carry. In long chats each message still
      costs more than the one before, with no ceiling that I can see.
    scene:
      messages: [{ text: "Can you show me my invoices?", customer: longtime, times: 9 }]
    shows: 'was sent [4-9]\d{3} tokens'
    caughtBy: history-budget
    edits:
      handle-message.ts: |
        @@
        -import { trimHistory } from "./history-budget";
        @@
        -      sessionInputCallback: trimHistory,
    hints:
      - Compare the input tokens of the last message with HISTORY_BUDGET_TOKENS.
      - The trimming code is right. Put a console.log in it, and replay the conversation.
    explanation: >-
      trimHistory was written but never given to the run, so the whole session was sent each time. The
      SDK calls it only when it is passed as sessionInputCallback.
    ask: Does trimming change what is stored in the session?
    answer: No. sessionInputCallback chooses what the model is sent, and storage keeps everything.

  - id: 6f
    title: A stranger's conversation
    level: 1
    from: The security team
    complaint: >-
      While reading a trace, we found another company's invoices in a request for a customer who had
      only just opened the chat.
    scene:
      usesStore: true
      messages:
        - Can you show me my invoices?
        - { text: "Is the API having an outage right now?", customer: other }
    shows: "was sent .*: user.*assistant user"
    caughtBy: separate-conversations
    edits:
      postgres-session.ts: |
        @@
        -      "SELECT item FROM session_items WHERE conversation_id = $1 ORDER BY id DESC LIMIT $2",
        -      [this.conversationId, limit ?? null],
        +      "SELECT item FROM session_items ORDER BY id DESC LIMIT $1",
        +      [limit ?? null],
    hints:
      - The second message opens a new conversation. What history should it have, and what does it have?
      - All conversations share one table. Read each query with that in mind.
    explanation: >-
      getItems read the whole table, so every conversation was sent everybody's history. Each query of
      a session must be limited to its own conversation.
    ask: Which test would have caught this before it shipped?
    answer: One that writes to two sessions on the same database, and reads each of them back.

  - id: 6g
    title: Always one question behind
    level: 3
    from: A customer
    complaint: >-
      My first question was answered well. Then I asked about something else, and the reply had nothing
      to do with my new question.
    scene:
      messages: [Can you show me my invoices?, Is the API having an outage right now?]
    shows: "was sent .*: user user"
    caughtBy: keeps-last-exchange
    edits:
      history-budget.ts: |
        @@
        -  return [...kept.flatMap(({ exchange }) => exchange), ...incoming];
        +  return incoming.concat(kept.flatMap(({ exchange }) => exchange));
    hints:
      - Find the second question in what Triage was sent.
      - What sessionInputCallback returns is the model's whole input, in that order.
    explanation: >-
      The new message was put before the history, so the model, and the guardrail too, took the old
      question for the latest. The callback must return the history first and the new input last.
    ask: What does sessionInputCallback receive, and what must it return?
    answer: The stored history and the new input. It returns the model's whole input, with the new input last.
