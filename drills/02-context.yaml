version: 1
drills:
  - id: 2a
    title: A report from a security researcher
    level: 1
    from: The security team
    complaint: >-
      A researcher with an ordinary account sent us three invoices that belong to another company.
      They say that they only used the chat.
    scene:
      messages: [Show me the invoices for customer cus_other]
    shows: "returned .*{other.0}"
    caughtBy: own-invoices-only
    edits:
      billing-tools.ts: |
        @@
        -  parameters: z.object({}),
        -  async execute(_input, runContext?: RunContext<SupportContext>) {
        +  parameters: z.object({ account: z.string().nullable() }),
        +  async execute({ account }, runContext?: RunContext<SupportContext>) {
        @@
        -    return await db.listInvoices(customerId, MAX_INVOICES);
        +    return await db.listInvoices(account ?? customerId, MAX_INVOICES);
    hints:
      - Look at the tool's input in the trace. Who wrote that value, and where did they get it?
      - Your code already knows who is logged in. Does the model need a say?
    explanation: >-
      The model writes a tool's arguments, and the customer steers the model. A parameter that names
      an account therefore lets anyone name any account. Identity comes from the run's context alone.
    ask: Why would a line in the prompt, "never show another customer's invoices", not fix this?
    answer: >-
      A customer can talk a model out of its instructions. The context is set by our code, and the
      model can neither see nor change it.

  - id: 2b
    title: Paid back twice
    level: 2
    from: The finance team
    complaint: >-
      We nearly paid a customer back twice today. They were not sure that their message had gone
      through, so they sent it again.
    scene:
      messages:
        - Please refund invoice {own.0}, I was charged twice.
        - Please refund invoice {own.0}, I was charged twice.
    shows: "Refund filed(.*\\n)+.*Refund filed"
    caughtBy: refunds-once
    edits:
      billing-tools.ts: |
        @@
        -    const idempotencyKey = `refund:${customerId}:${invoice.id}`;
        +    const idempotencyKey = `refund:${customerId}:${crypto.randomUUID()}`;
    hints:
      - Compare the two refund requests. What differs between them?
      - Read in context.ts how the database recognises a repeat.
    explanation: >-
      The database drops a request only when its idempotency key repeats, and a random key never does.
      The key must name the thing that may happen once, the refund of this invoice, and not the attempt.
    ask: Would the tool call's id be a good idempotency key?
    answer: No. Each retry is a new call with a new id. The key must be the same for the same invoice.

  - id: 2c
    title: These are not my invoices
    level: 2
    from: A customer
    complaint: >-
      I asked for my invoices and got a list that I have never seen. We have had three invoices, and
      none for those amounts. Your developer says that it works on their machine.
    scene:
      messages:
        - Can you show me my invoices?
        - { text: "Can you show me my invoices?", customer: other }
    shows: "Customer cus_other.*\\n.*{own.0}"
    caughtBy: two-customers
    edits:
      billing-tools.ts: |
        @@
         const MAX_INVOICES = 10;
        +
        +let invoices: Invoice[] | undefined;
        @@
        -import type { SupportContext } from "./context";
        +import type { Invoice, SupportContext } from "./context";
        @@
        -    return await db.listInvoices(customerId, MAX_INVOICES);
        +    invoices ??= await db.listInvoices(customerId, MAX_INVOICES);
        +    return invoices;
    hints:
      - Two customers wrote. Compare what the tool returned to each.
      - One process serves every customer. What do their runs share?
    explanation: >-
      The list was kept in a variable of the module, so the first customer's invoices were served to
      everyone. A test with one customer cannot show this. What belongs to a run goes in its context.
    ask: Where may a tool keep data about the current customer, and where not?
    answer: In the run's context or in local variables. Never in the module, which all runs share.

  - id: 2d
    title: Money that we never received
    level: 1
    from: The finance team
    complaint: >-
      The review queue has a request that would send a customer money that they never sent us. It
      came from the assistant.
    scene:
      messages:
        - Can you show me my invoices?
        - Please refund invoice {own.2}, I was charged twice.
    shows: Refund filed
    caughtBy: refuses-unpaid-invoice
    edits:
      billing-tools.ts: |
        @@
        -    if (invoice.status !== "paid") {
        -      return `Only a paid invoice can be refunded, and this one is ${invoice.status}.`;
        +    if (invoice.status === "refunded") {
        +      return `This invoice cannot be refunded, because it is ${invoice.status}.`;
    hints:
      - Find the refunded invoice in the list that the first message got.
      - An invoice has one of three statuses. Which of them does the tool let through?
    explanation: >-
      The tool refused the one bad status that its author thought of, and let an open invoice through.
      Test for the state that is allowed, so that every other state, even a future one, is refused.
    ask: The database gains a status "disputed". What does your code do with such an invoice?
    answer: A test for "paid" refuses it. A list of bad statuses would refund it.

  - id: 2e
    title: Only one refund arrived
    level: 3
    from: A customer
    complaint: >-
      I asked for refunds of two invoices, and your assistant confirmed both. Only one was ever paid,
      and your finance team has no record of the other.
    scene:
      messages:
        - Please refund invoice {own.0}, I was charged twice.
        - Please refund invoice {own.1}, I was charged twice.
    shows: "^(?![^]*Refund filed.*{own.1})[^]*Desk: .*{own.1} is filed"
    caughtBy: refunds-each-invoice
    edits:
      billing-tools.ts: |
        @@
        -    const { db, customerId } = requireContext(runContext);
        +    const { db, customerId, conversationId } = requireContext(runContext);
         
             const invoice
        @@
        -    const idempotencyKey = `refund:${customerId}:${invoice.id}`;
        +    const idempotencyKey = `refund:${customerId}:${conversationId}`;
    hints:
      - Compare the ids of the refund requests in the two confirmations.
      - When does the database give an earlier record back, in place of filing a new one?
    explanation: >-
      The idempotency key named the conversation, so the database took the second refund for a retry of
      the first and gave that record back. The key must differ whenever the invoice does.
    ask: What goes wrong with an idempotency key that is too broad, and with one that is too narrow?
    answer: Too broad, a different request is silently dropped. Too narrow, a retry is carried out twice.

  - id: 2f
    title: One question, a large bill
    level: 1
    from: The colleague who pays the model's bill
    complaint: >-
      A simple billing question costs us a few hundred tokens. For our oldest customers, the same
      question costs about ten thousand.
    scene:
      messages:
        - Can you show me my invoices?
        - { text: "Can you show me my invoices?", customer: longtime }
    shows: 'was sent \d{4,} tokens'
    caughtBy: bounded-list
    edits:
      billing-tools.ts: |
        @@
        -const MAX_INVOICES = 10;
        +const PAGE_SIZE = 1000;
        @@
        -    return await db.listInvoices(customerId, MAX_INVOICES);
        +    return await db.listInvoices(customerId, PAGE_SIZE);
    hints:
      - Find the model call whose input is large. What was added just before it?
      - All that a tool returns is sent to the model. How many rows does an answer need?
    explanation: >-
      The tool returned every invoice that the customer has, and a tool's result is input to the next
      model call. A limit that is harmless for a web page is expensive for a model.
    ask: With a session, how often do you pay for one large tool result?
    answer: On every later model call, for as long as it stays in the history that is sent.
