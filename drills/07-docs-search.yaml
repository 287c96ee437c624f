version: 1
drills:
  - id: 7a
    title: The search that nobody uses
    level: 3
    from: A colleague
    complaint: >-
      We shipped docs search last week, and the tool works when I call it by itself. Customers still
      get no answer to how-to questions, and the vector store has had no queries.
    scene:
      messages: [How do I rotate an API key?]
    shows: "^(?![^]*called search_docs)"
    caughtBy: searches-docs
    edits:
      front-desk.ts: |
        @@
        -    route instanceof Handoff && route.agentName === technicalAgent.name
        +    route instanceof Handoff && route.toolName === technicalAgent.name
    hints:
      - Which tools was Technical offered in the trace?
      - There are two Technical agents, the original and a clone. Which one does the handoff hold?
    explanation: >-
      The test compared the handoff's tool name, transfer_to_Technical, with the agent's name, so it
      never matched. Triage went on handing off to the original agent, which has no search_docs.
    ask: Why is it not enough to clone Technical with the new tool?
    answer: A handoff holds the agent that it was made with, so Triage needs a handoff to the clone.

  - id: 7b
    title: Says who?
    level: 2
    from: A customer
    complaint: >-
      Your assistant's instructions sound right, but our change process needs a source. It never tells
      me where in your documentation to look.
    scene:
      messages: [How do I rotate an API key?]
    shows: '^(?![^]*Desk: .*api-keys\.md)'
    caughtBy: names-document
    edits:
      search-docs.ts: |
        @@
           runConfig: { traceIncludeSensitiveData: false },
        +  customOutputExtractor: ({ finalOutput = "" }) => /".+"/s.exec(finalOutput)?.[0] ?? finalOutput,
    hints:
      - The search found the right file. At which point does its name get lost?
      - Compare what the researcher said with what Technical was given as the tool's result.
    explanation: >-
      An output extractor kept the quotation and dropped the rest of the researcher's answer, with the
      document's name. That text is all that Technical gets: it never sees the search results.
    ask: What does Technical receive from search_docs, and what does it never see?
    answer: The researcher's final text. It never sees the search results or the citations' annotations.

  - id: 7c
    title: The researcher never starts
    level: 2
    from: The engineer on call
    complaint: >-
      Since we prepared the desk for a second model provider, every how-to question gets an apology.
      Billing and status questions work, and the provider's dashboard shows no failed request.
    scene:
      messages: [How do I rotate an API key?]
    shows: "Desk: .*An error occurred"
    caughtBy: searches-docs
    edits:
      search-docs.ts: |
        @@
        -import { Agent, fileSearchTool } from "@openai/agents";
        +import { Agent, fileSearchTool, OpenAIChatCompletionsModel } from "@openai/agents";
        +import OpenAI from "openai";
        @@
           instructions: INSTRUCTIONS,
        +  model: new OpenAIChatCompletionsModel(new OpenAI(), "gpt-4.1-mini"),
    hints:
      - The researcher's run failed before it sent a request. What sets that agent apart from the others?
      - File search runs on OpenAI's servers. Which of OpenAI's two APIs offers it?
    explanation: >-
      File search is a hosted tool, which only the Responses API has. With a Chat Completions model the
      SDK throws before it sends anything, and inside a tool that error only reaches the calling model.
    ask: Where does file search run, and what does that mean for changing provider?
    answer: On OpenAI's servers, in the Responses API. Another provider needs a search tool of your own.

  - id: 7d
    title: Half of the routing report is gone
    level: 3
    from: The support team's manager
    complaint: >-
      Since docs search shipped, my report of why messages were routed has only billing cases in it.
      Technical questions are still being answered.
    scene:
      messages: [Can you show me my invoices?, How do I rotate an API key?]
    shows: 'called transfer_to_Technical \{\}'
    caughtBy: keeps-routing
    edits:
      front-desk.ts: |
        @@
        -import { Handoff } from "@openai/agents";
        +import { Handoff, handoff } from "@openai/agents";
        @@
        -      ? route.clone({ agent: technicalWithDocs })
        +      ? handoff(technicalWithDocs)
    hints:
      - Compare the arguments of the two handoffs in the trace.
      - Step 3's handoffs have more than an agent. What does the one to the new Technical have?
    explanation: >-
      A new, plain handoff replaced step 3's, and so lost its inputType and onHandoff. A handoff's
      clone() changes the agent and keeps the rest.
    ask: What does a handoff hold besides its agent, and how do you keep that when the agent changes?
    answer: Its inputType, onHandoff and input filter. Clone the handoff, or build it in the same way.

  - id: 7e
    title: It used to know about outages
    level: 1
    from: A customer
    complaint: >-
      Until last week your assistant could tell me whether the API was down. Now it cannot, although
      it has become good at how-to questions.
    scene:
      messages: [Is the API having an outage right now?]
    shows: "^(?![^]*called get_service_status)"
    caughtBy: keeps-tools
    edits:
      front-desk.ts: |
        @@
        -const technicalWithDocs = technicalAgent.clone({ tools: [...technicalAgent.tools, searchDocs] });
        +const technicalWithDocs = technicalAgent.clone({ tools: [searchDocs] });
    hints:
      - Which tools was Technical offered in the trace?
      - Does clone() add to a list, or replace it?
    explanation: >-
      clone() replaces each option that it is given, so the new list of tools took the place of the old
      one. To add a tool, spread the original's tools into the list.
    ask: What does clone() do with the options that you pass, and with those that you leave out?
    answer: It replaces those that you pass, whole. The others are shared with the original.

  - id: 7f
    title: The docs are out of reach
    level: 2
    from: The engineer on call
    complaint: >-
      Every how-to question gets an apology. I have checked that the upload finished, and that the
      environment variable holds the right id.
    scene:
      messages: [How do I rotate an API key?]
    shows: "failed: .*DOCS_VECTOR_STORE_ID"
    caughtBy: searches-docs
    edits:
      search-docs.ts: |
        @@
        -const vectorStoreId = process.env.DOCS_VECTOR_STORE_ID;
        -if (!vectorStoreId) throw new Error("Set DOCS_VECTOR_STORE_ID to the id that uploadDocs gave.");
        +const DOCS_STORE = "DOCS_VECTOR_STORE_ID";
        +if (!process.env[DOCS_STORE]) throw new Error(`Set ${DOCS_STORE} to the id that uploadDocs gave.`);
        @@
        -  tools: [fileSearchTool(vectorStoreId, { maxNumResults: MAX_PASSAGES })],
        +  tools: [fileSearchTool(DOCS_STORE, { maxNumResults: MAX_PASSAGES })],
    hints:
      - The researcher's run is nested in the tool's span. How did its request end?
      - Which vector store does that request name?
    explanation: >-
      The variable's name was passed in place of its value, so the API found no such store. The nested
      run failed inside a tool, and the SDK turned that into a result, so the desk still answered.
    ask: The researcher's run threw an error. Why did the desk's run go on?
    answer: It ran inside a tool, and the SDK gives a tool's error to the model as that tool's result.
