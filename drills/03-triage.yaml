version: 1
drills:
  - id: 3a
    title: An outage, and talk of invoices
    level: 1
    from: A customer
    complaint: >-
      I asked whether the API was down, and got no useful answer. Questions about my bill work well.
    scene:
      messages: [Is the API having an outage right now?]
    shows: "^(?![^]*transfer_to_Technical)"
    caughtBy: routes-messages
    edits:
      agents.ts: |
        @@
        -    "You are Acme Cloud's front desk. Hand each message to the specialist who can resolve it.",
        +    "You are Acme Cloud's front desk. Hand each message to Billing or to Technical.",
        @@
        -  handoffs: [routeTo(billingAgent), routeTo(technicalAgent)],
        +  handoffs: [routeTo(billingAgent)],
    hints:
      - In the trace, read what Triage was sent. What could it choose from?
      - A model can only hand off by calling a tool. Where do those tools come from?
    explanation: >-
      Triage's prompt named Technical, but its handoffs did not. A handoff is a tool, and the model can
      only call the tools that are in the request. A name in the prompt creates none.
    ask: What does the model receive for each entry in handoffs?
    answer: A function tool named transfer_to_<agent>, whose description includes the handoffDescription.

  - id: 3b
    title: Sent to the wrong team
    level: 1
    from: A colleague in support
    complaint: >-
      Customers keep landing with the specialist who cannot help them. We have rewritten Triage's
      prompt twice, and it made no difference.
    scene:
      messages: [Can you show me my invoices?]
    shows: called transfer_to_Technical
    caughtBy: handoff-descriptions
    edits:
      agents.ts: |
        @@
        -  handoffDescription: "Invoices, charges, payments, refunds and subscription plans.",
        +  handoffDescription: "Errors, outages and how-to questions about the API, dashboard and webhooks.",
           instructions: ({
        @@
        -  handoffDescription: "Errors, outages and how-to questions about the API, dashboard and webhooks.",
        +  handoffDescription: "Invoices, charges, payments, refunds and subscription plans.",
           instructions: promptWith
    hints:
      - The trace says why the model chose that handoff.
      - Triage never sees a specialist's instructions or tools. What does it see?
    explanation: >-
      Each specialist had the other's handoffDescription. That sentence is all that Triage knows about
      a specialist, so the model chose well from wrong information.
    ask: Who reads a specialist's handoffDescription, and who reads its instructions?
    answer: The agent that hands off reads the description. Only the specialist reads its instructions.

  - id: 3c
    title: The routing report says nothing
    level: 2
    from: The support team's manager
    complaint: >-
      I use the routing records to find urgent cases. This week none is urgent and none says why it
      was routed, although customers certainly wrote "urgent".
    scene:
      messages: ["Urgent: my card was charged twice this month."]
    shows: 'called transfer_to_Billing \{\}'
    caughtBy: records-routing
    edits:
      agents.ts: |
        @@
        -import { z } from "zod";
        @@
        -const RoutingNote = z.object({
        -  reason: z.string().describe("Why this specialist should take the message, in one sentence"),
        -  priority: z.enum(["low", "normal", "high"]),
        -});
        +interface RoutingNote {
        +  reason: string;
        +  priority: "low" | "normal" | "high";
        +}
        @@
        -    inputType: RoutingNote,
        -    onHandoff({ context }, note) {
        -      if (note) context.routing.push({ to: specialist.name, ...note });
        +    onHandoff({ context }, input) {
        +      const { reason = "", priority = "normal" } = (input ?? {}) as Partial<RoutingNote>;
        +      context.routing.push({ to: specialist.name, reason, priority });
    hints:
      - Look at the arguments of the handoff's call, and at the parameters that the model was offered.
      - A TypeScript type is gone at run time. Which option of handoff() takes a schema?
    explanation: >-
      Without inputType, the handoff's tool has no parameters, so the model is never asked for a reason
      or a priority. The cast and the defaults hid that onHandoff got nothing.
    ask: Why is a TypeScript interface not enough to make the model give a reason?
    answer: Types are erased. The model only sees a JSON schema, which the SDK makes from inputType.

  - id: 3d
    title: The specialists never answer
    level: 3
    from: The engineer on call
    complaint: >-
      Since we tried to save some tokens, every message fails. Triage seems to do its part, and then
      the run dies.
    scene:
      messages: [Can you show me my invoices?]
    shows: "request failed: HTTP 400"
    caughtBy: routes-messages
    edits:
      agents.ts: |
        @@
             inputType: RoutingNote,
        +    inputFilter: (data) => ({
        +      ...data,
        +      newItems: data.newItems.filter(({ type }) => type !== "handoff_call_item"),
        +    }),
    hints:
      - Read the input of the request that failed, item by item.
      - A handoff leaves two items in the history. Are both there?
    explanation: >-
      The input filter removed the handoff's call and kept its result. The API refuses a result that
      has no call. Remove both or neither; the SDK's removeAllTools removes both.
    ask: Which rule must any code obey that removes items from a history?
    answer: A call and its result stay or go together. The API answers 400 to either half alone.

  - id: 3e
    title: A tidy-up, and then silence
    level: 2
    from: A colleague
    complaint: >-
      I only made a few things easier to read in the traces. It compiles, but now not a single message
      gets an answer.
    scene:
      messages: [Can you show me my invoices?]
    shows: "request failed: HTTP 400"
    caughtBy: routes-messages
    edits:
      agents.ts: |
        @@
             inputType: RoutingNote,
        +    toolNameOverride: `Transfer to ${specialist.name}`,
    hints:
      - The very first request was refused. Which field does the error name?
      - A handoff is sent as a function tool. Which characters may a function's name have?
    explanation: >-
      A function's name may have only letters, digits, underscores and hyphens. The SDK cleans up the
      names that it makes, but sends toolNameOverride as it is.
    ask: An agent's name may have spaces. Why may toolNameOverride not?
    answer: The SDK converts an agent's name into a valid function name. It sends an override unchanged.

  - id: 3f
    title: The offer that is never made
    level: 1
    from: An account manager
    complaint: >-
      Billing is meant to offer my Enterprise customers a call with me. I have seen the sentence in the
      code, but not one of them has been offered it.
    scene:
      messages: [{ text: "Can you show me my invoices?", plan: enterprise }]
    shows: "^(?![^]*was told .*account manager)"
    caughtBy: enterprise-instructions
    edits:
      agents.ts: |
        @@
        -function billingInstructions(plan: Plan): string {
        +function billingInstructions(plan: Plan = "pro"): string {
        @@
        -  instructions: ({ context }) => billingInstructions(context.plan),
        +  instructions: billingInstructions(),
    hints:
      - This customer is on the Enterprise plan. Read the instructions that Billing was sent.
      - When is Billing's prompt computed, and what is known about the customer at that moment?
    explanation: >-
      The instructions were computed once, when the module loaded, with a default plan. A prompt that
      depends on the customer must be a function, which the SDK calls with each run's context.
    ask: The model never sees the context. How does the customer's plan reach it?
    answer: instructions is a function of the run's context, and the text that it returns is sent.
