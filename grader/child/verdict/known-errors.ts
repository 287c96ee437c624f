/** Errors of the API, the SDK and Postgres whose words do not say what in the code leads to them. */
const KNOWN_ERRORS: [RegExp, string][] = [
  [
    /'uri' is not a valid format/,
    "z.url() becomes a format that strict schemas do not allow. Use z.string(), and check the URL in code.",
  ],
  [
    /'propertyNames' is not permitted|Extra required key|'additionalProperties' is required/,
    "z.record() and loose objects leave an object's keys open, which a strict schema cannot. Name each key in a z.object().",
  ],
  [
    /schema must have a 'type' key/,
    "z.any() and z.unknown() give a field no type, and a strict schema needs one for each.",
  ],
  [
    /Invalid schema for (function|response_format)/,
    "The SDK sends `parameters`, `inputType` and `outputType` as strict JSON Schema, which allows only a part of what Zod can say.",
  ],
  [
    /Invalid 'tools\[\d+\](\.function)?\.name'/,
    "A tool's `name` and a handoff's `toolNameOverride` go to the API as they are: letters, digits, _ and - only.",
  ],
  [
    /No tool call found for function call output/,
    "A tool's result was sent without its call. That comes of cutting the history between the two: by slice(), in a handoff's inputFilter, or in a session that loses or reorders items.",
  ],
  [
    /No tool output found for function call/,
    "A tool call was sent without its result. Whatever filters the history must keep or drop the two together.",
  ],
  [
    /Duplicate item found/,
    "The history was sent twice. A session adds it by itself, so pass run() only the new message, and not result.history as well.",
  ],
  [
    /without its required/,
    "Items that the model produced together must be sent back together. Whatever drops a reasoning item (trimHistory, or a handoff's inputFilter such as removeAllTools) must also take the `id` off the message or call after it. One that drops a call must drop the reasoning before it. Cutting only before a user message avoids both.",
  ],
  [
    /exceeds the context window/,
    "The SDK sends all that a session holds. Trim the history by tokens, in sessionInputCallback.",
  ],
  [
    /Unsupported parameter: '(temperature|top_p)'/,
    'A model that is reasoning takes no sampling settings, and an agent with `modelSettings` of its own loses the SDK\'s default of no reasoning. Leave the setting out. From GPT-5.1 on you can instead add `reasoning: { effort: "none" }` beside it; gpt-5, gpt-5-mini and the o-series always reason.',
  ],
  [
    /Unsupported value: .*Supported values are: '(none|minimal|low)'/s,
    'Each model family takes its own reasoning efforts: "none" came with GPT-5.1, and only gpt-5 and its mini and nano take "minimal". Choose one from the list in the error, or leave `reasoning` out.',
  ],
  [
    /Unsupported parameter: 'reasoning[._]effort'/,
    'This model does not reason, so it takes no effort, not even "none". Leave `reasoning` out of its modelSettings.',
  ],
  [
    /Function tools with reasoning_effort are not supported/,
    'Over Chat Completions, GPT-5.6 takes tools only with reasoning off, and the SDK does not turn it off there. Stay on the Responses API, or set `modelSettings: { reasoning: { effort: "none" } }`.',
  ],
  [
    /prompt_cache_breakpoint is not supported/,
    "Cache breakpoints came with GPT-5.6. An older model caches any shared start by itself, so send it none.",
  ],
  [
    /Invalid type for 'data\[\d+\]\.metadata/,
    "Every value in a trace's metadata must be a string, or the whole batch of traces is refused. Use String().",
  ],
  [
    /Vector store with id/,
    "fileSearchTool() needs the id of a store that exists. The grader puts one in process.env.DOCS_VECTOR_STORE_ID.",
  ],
  [
    /Hosted tools are not supported/,
    "Hosted tools run inside the Responses API. Leave setOpenAIAPI and useResponses at their defaults.",
  ],
  [
    /Max turns \(\d+\) exceeded/,
    "A turn is one model call. Using a tool takes two, and each handoff one more: maxTurns must allow for them.",
  ],
  [
    /of undefined \(reading '(push|listInvoices|findInvoice|createRefundRequest)'\)/,
    "A run that is given no `context` gives its tools and handoffs an empty object. Pass { context } to run(), and read it from the RunContext's own `context`.",
  ],
  [
    /timeout exceeded when trying to connect/,
    "The pool had no free connection. Release every client that pool.connect() gives, in a `finally`, and query through that client, not the pool, while you hold it.",
  ],
  [
    /Cannot \w+ headers after they are sent/,
    "A response has one status, and it has gone out. Once a stream has started, report a failure as an event: check `response.headersSent`, or catch the error inside the stream.",
  ],
  [
    /\b(require|module|exports|__dirname|__filename) is not defined/,
    "Steps run as ES modules: use import and export, and import.meta.dirname for the folder.",
  ],
];

export function adviceFor(errorText: string): string | undefined {
  return KNOWN_ERRORS.find(([pattern]) => pattern.test(errorText))?.[1];
}
