version: 1
drills:
  - id: 1a
    title: All is well, says the assistant
    level: 1
    from: A customer
    complaint: >-
      Our webhooks had been failing for an hour, and your status page would not even load in my
      browser. Your assistant told me that everything was operational.
    scene:
      faults: [status-500]
      messages: [Are webhooks working right now?]
    shows: "Desk: .*operational"
    caughtBy: http-500
    edits:
      status-tool.ts: |
        @@
        -    if (!response.ok) return "The status page could not be read, so the status is unknown.";
    hints:
      - Read the tool's output in the trace. Does its message sound like a fresh report?
      - The status page answered HTTP 500, with a body. What does fetch do with such a response?
    explanation: >-
      fetch rejects only when no response arrives. An HTTP 500 resolves like any other, and this one
      had an old report as its body. Test response.ok, and tell the model that the status is unknown.
    ask: When does fetch reject, and what should the model be told when the status page fails?
    answer: >-
      Only when no response arrives, so HTTP errors need response.ok. The model should hear that the
      status is unknown, and nothing from the failed response.

  - id: 1b
    title: An answer to the wrong question
    level: 2
    from: A colleague in support
    complaint: >-
      After each deploy the assistant gets one question right. From then on, its answers have little
      to do with what people ask.
    scene:
      messages: [Is the API working right now?, Are webhooks working right now?]
    shows: 'returned \W*service\W+api.*\n(.*\n)*.*returned \W*service\W+api'
    caughtBy: current-status
    edits:
      status-tool.ts: |
        @@
        +let report: z.infer<typeof StatusReport> | undefined;
        +
         export const getServiceStatus = tool({
        @@
        -    return StatusReport.parse(await response.json());
        +    report ??= StatusReport.parse(await response.json());
        +    return report;
    hints:
      - In the second trace, compare the tool's input with its output.
      - What in status-tool.ts outlives one call of execute?
    explanation: >-
      The first report was kept in a variable of the module, which every later call shares. The model
      asked for the right service and got the first one again. A tool that reports the present must
      keep nothing between calls.
    ask: Would a cache with one entry for each service have been a correct fix?
    answer: No. It would name the right service, but go on reporting an old status after a change.

  - id: 1c
    title: No answers since the last deploy
    level: 3
    from: The engineer on call
    complaint: >-
      Every question has failed since yesterday's deploy. The status page is up, and its access log
      has no request from us at all.
    scene:
      messages: [Is the API working right now?]
    shows: "request failed: HTTP 400"
    caughtBy: fetches-page
    edits:
      status-tool.ts: |
        @@
             service: z.enum(["api", "dashboard", "webhooks"]),
        +    site: z.url().nullable(),
        @@
        -  async execute({ service }) {
        -    const response = await fetch(`https://status.example.com/api/${service}.json`);
        +  async execute({ service, site }) {
        +    const response = await fetch(`${site ?? "https://status.example.com"}/api/${service}.json`);
    hints:
      - The tool never ran. Who refused the request, and which part of it?
      - A tool's parameters are sent as a strict JSON schema, which allows only some string formats.
    explanation: >-
      z.url() becomes the format "uri", which strict schemas do not allow, so the API refused every
      request that offered the tool. The parameter should not exist at all: it would let the model, and
      so any customer, choose which address your server fetches.
    ask: Why did a tool that was never called make every request fail?
    answer: >-
      Each request carries the schema of every tool, and the API validates those before the model runs.

  - id: 1d
    title: The assistant never knows
    level: 1
    from: A customer
    complaint: >-
      Whichever service I ask about, your assistant cannot tell me how it is doing. The status page
      opens fine in my browser, and so does https://status.example.com/api/dashboard.json.
    scene:
      messages: [Is the dashboard working right now?]
    shows: could not be read
    caughtBy: fetches-page
    edits:
      status-tool.ts: |
        @@
        -    const response = await fetch(`https://status.example.com/api/${service}.json`);
        +    const response = await fetch(`https://status.example.com/api/${service}s.json`);
    hints:
      - The trace shows which of the tool's two returns ran. What must have been true for that?
      - Print response.url and response.status, and replay the conversation.
    explanation: >-
      The tool asked for an address that does not exist and got HTTP 404. Its fallback hid that, as it
      hides every failure from the model. Log the status code when you return a fallback.
    ask: The tool failed on every call, yet no span had an error. Why?
    answer: It returned its fallback as an ordinary result. Only a thrown error marks the span.

  - id: 1e
    title: Something went wrong, again
    level: 2
    from: A colleague in support
    complaint: >-
      The assistant apologises to everybody who asks about a service. Nothing has crashed, and the
      status page's log shows our requests being answered with HTTP 200.
    scene:
      messages: [Is the API working right now?]
    shows: An error occurred while running the tool
    caughtBy: current-status
    edits:
      status-tool.ts: |
        @@
        -    return StatusReport.parse(await response.json());
        +    return StatusReport.parse(response.json());
    hints:
      - The tool threw, and the SDK hides the details. Catch the error in execute, print it, and replay.
      - The page's JSON has all three fields. What was the schema given in its place?
    explanation: >-
      response.json() gives a promise, and the schema was asked to parse that. parse accepts unknown,
      so TypeScript saw nothing wrong. The SDK caught the error and told the model, so the run went on.
    ask: A tool throws. What happens to the run, and where would you find the error?
    answer: >-
      The run goes on: the SDK gives the model an error text as the tool's result. The tool's span is
      marked as failed, but to keep the details you must log them in the tool.
