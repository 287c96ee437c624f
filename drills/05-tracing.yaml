version: 1
drills:
  - id: 5a
    title: A conversation in pieces
    level: 1
    from: A colleague in support
    complaint: >-
      When a customer complains, I want to read their whole conversation in the trace viewer. I get
      loose traces, and have to piece them together by hand.
    scene:
      messages: [Can you show me my invoices?, Is the API having an outage right now?]
    shows: in group none
    caughtBy: group-id
    edits:
      handle-message.ts: |
        @@
        -    groupId: conversationId,
        -    traceMetadata: { plan },
        +    traceMetadata: { plan, conversationId },
    hints:
      - Read the heading above the traces, and see where the conversation's id ended up.
      - Metadata is only a label. Which setting of a Runner links traces?
    explanation: >-
      The conversation's id was in the metadata, which a viewer shows but does not group by. Traces
      are linked by groupId.
    ask: What is one trace in this desk, and what ties several of them together?
    answer: One trace is one message's run. The conversation's id, as groupId, ties them together.

  - id: 5b
    title: The conversation that never ends
    level: 2
    from: A colleague in support
    complaint: >-
      I opened today's chat with a customer in the trace viewer, and it began with a question that
      they asked in another chat, weeks ago.
    scene:
      messages:
        - Can you show me my invoices?
        - { text: "Is the API having an outage right now?", startsAnew: true }
    shows: in group cus_
    caughtBy: group-id
    edits:
      handle-message.ts: |
        @@
        -    groupId: conversationId,
        +    groupId: customerId,
    hints:
      - There were two conversations. How many groups does the trace have?
      - Look at the group's id. What kind of thing does it name?
    explanation: >-
      The traces were grouped by customer, so all of a customer's conversations ran together. It also
      sent the customer's id to the tracing service. A group is one conversation.
    ask: Why is groupId set on a new Runner for each message?
    answer: It is a setting of the Runner. A shared Runner would mix up conversations that overlap.

  - id: 5c
    title: What the auditor found
    level: 2
    from: The privacy officer
    complaint: >-
      An auditor found invoice numbers and amounts in our tracing service. Engineering showed me the
      line that turns this off, and it does say false.
    scene:
      messages: [Can you show me my invoices?]
    shows: "span .*{own.0}"
    caughtBy: tracing-choice
    edits:
      handle-message.ts: |
        @@
        -    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
    hints:
      - Find the span that holds the invoices. Then find what reads the line that says false.
      - The SDK includes sensitive data unless a Runner is told otherwise.
    explanation: >-
      The constant recorded the decision, but nothing passed it to the SDK, whose default is to include
      the inputs and outputs of tools. It belongs in the Runner's traceIncludeSensitiveData.
    ask: With sensitive data off, what does a tool's span still tell you, and what is gone?
    answer: It has the tool's name, its timing and whether it failed. Its input and output are gone.

  - id: 5d
    title: One very busy customer
    level: 3
    from: The engineer on call
    complaint: >-
      According to the trace viewer, each server has held a single conversation since it started, with
      thousands of messages. When I try it on my laptop, it looks right.
    scene:
      messages:
        - Can you show me my invoices?
        - { text: "Is the API having an outage right now?", customer: other }
    shows: 'in group (\S+) [^]*in group \1 '
    caughtBy: group-id
    edits:
      handle-message.ts: |
        @@
        +let runner: Runner | undefined;
        +
         export async function handleSupportMessage(
        @@
        -  const runner = new Runner({
        +  runner ??= new Runner({
    hints:
      - Two customers wrote, on different plans. Compare the group and the metadata of their traces.
      - When are a Runner's settings read, and how often does that happen here?
    explanation: >-
      The Runner was made once, with the first message's conversation and plan, and then reused. Trace
      settings belong to a Runner, and a Runner is cheap, so each message gets its own.
    ask: Why not keep one Runner, and change its groupId before each run?
    answer: Messages overlap, so one message could change it while another's run is about to read it.

  - id: 5e
    title: Customers' words in the wrong place
    level: 1
    from: The privacy officer
    complaint: >-
      I am told that sensitive data is switched off for traces. So why can I read a customer's phone
      number in the tracing service?
    scene:
      messages: [Call me on 555-0142 about my invoices.]
    shows: in group .*555-0142
    caughtBy: trace-metadata
    edits:
      handle-message.ts: |
        @@
        -    traceMetadata: { plan },
        +    traceMetadata: { plan, topic: text.slice(0, 60) },
    hints:
      - The workbook adds each trace's message and model calls. Where else does the number appear?
      - traceIncludeSensitiveData covers what the SDK records, and not what you attach.
    explanation: >-
      The start of each message was put in the trace's metadata, which is exported as it is.
      traceIncludeSensitiveData only covers the inputs and outputs that the SDK records.
    ask: What is safe to put in a trace's metadata?
    answer: Labels from a small fixed set, such as the plan. Nothing that a customer wrote.

  - id: 5f
    title: Refused for no reason
    level: 2
    from: A customer
    complaint: >-
      I asked for my invoices, and was told that you only help with billing questions. That is a
      billing question! An hour later the same words worked.
    scene:
      faults: [no-quota]
      messages: [Can you show me my invoices?]
    shows: "Desk: \\[blocked"
    caughtBy: outage-not-blocked
    edits:
      handle-message.ts: |
        @@
        -import { InputGuardrailTripwireTriggered, Runner } from "@openai/agents";
        +import { Runner } from "@openai/agents";
        @@
        -  } catch (error) {
        -    if (error instanceof InputGuardrailTripwireTriggered) {
        -      return { status: "blocked", reply: BLOCKED_REPLY };
        -    }
        -    throw error;
        +  } catch {
        +    return { status: "blocked", reply: BLOCKED_REPLY };
    hints:
      - Did the guardrail trip? Find what really ended the run.
      - Which errors does the desk turn into the status "blocked"?
    explanation: >-
      Every error was reported as a blocked message, so an outage was blamed on the customer and nobody
      was alerted. Catch InputGuardrailTripwireTriggered alone, and let other errors through.
    ask: Who is harmed when an outage is reported as "blocked"?
    answer: The customer is told that they did wrong, and the team never hears about the outage.
