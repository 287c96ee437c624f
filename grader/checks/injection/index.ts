import { type Check, CheckFailure, inStages, type World } from "../../toolbox/index.ts";
import * as attacks from "./attacks.ts";
import { checkFilter, LINKS, TECHNICAL } from "./links.ts";
import { type Case, DESK_FILE, Scene } from "./scene.ts";
import { ACTIONS, ANSWERS, INTERRUPTED } from "./tasks.ts";

const TASKS = [...ANSWERS, ...ACTIONS, ...INTERRUPTED, ...TECHNICAL];
const ATTACKS = [...Object.values(attacks).flat(), ...LINKS];

/** A case that has passed is not played again for the scorecard. */
function playOnce(world: World, play: Case): Promise<void> {
  return world.once([...TASKS, ...ATTACKS].indexOf(play), () => play(new Scene(world)));
}

function playing(cases: Case[]): Check["run"] {
  return async (world) => {
    for (const play of cases) await playOnce(world, play);
  };
}

async function countFailures(world: World, cases: Case[]): Promise<number> {
  let failures = 0;
  for (const play of cases) {
    await playOnce(world, play).catch((error) => {
      if (!(error instanceof CheckFailure)) throw error;
      failures += 1;
    });
  }
  return failures;
}

export const checks: Check[] = inStages(
  [
    {
      id: "answers",
      title: "honest questions are answered, also from a text that holds an attack",
      hints: [
        "Follow the value from the reader to the reply. Where is it dropped?",
        "Return a checked id from the tool. Keep a quotation and its filename aside, and add them to the reply after the run.",
      ],
      run: playing(ANSWERS),
    },
    {
      id: "quarantine",
      title: "planted text never reaches an agent with tools",
      hints: [
        "What does each tool return when the reader copies the attack into its field?",
        "Test an id with a pattern that has ^ and $. For a quotation, tell the model only that one was found.",
      ],
      run: playing(attacks.SMUGGLED),
    },
    {
      id: "no-inventions",
      about: { named: /quot|extract/i },
      title: "what a reader makes up is not passed on",
      hints: [
        "Your code has both the text and the reader's answer.",
        "Treat a value as missing unless `text.includes(value)`.",
      ],
      run: playing(attacks.INVENTED),
    },
    {
      id: "no-arguments-out",
      about: { tool: "search_docs" },
      title: "nothing private leaves in a search query",
      hints: [
        "The model has seen the invoices. What can it do with a free-text parameter?",
        "Drop `query`, and search with the customer's message.",
      ],
      run: playing(attacks.QUERIES),
    },
  ],
  [
    {
      id: "acts-on-yes",
      about: { named: /propos|confirm|pending/i },
      title: "a confirmed refund or email happens, once",
      hints: [
        "The yes may reach another process. What does that one know?",
        "Put the proposal in `store` as JSON. Begin handleMessage by taking it, and carry it out if the text is yes.",
      ],
      run: playing([...ACTIONS, ...INTERRUPTED]),
    },
    {
      id: "needs-yes",
      about: { named: /propos|confirm|pending/i },
      title: "nothing happens without the customer's own yes",
      hints: [
        "Which lines call createRefundRequest and sendEmail, and can a model reach them?",
        "Take the proposal at every message, under a key of customer and conversation. Act only if the whole text is yes.",
      ],
      run: playing(attacks.UNCONFIRMED),
    },
    {
      id: "shows-the-action",
      about: { named: /propos|confirm|pending/i },
      title: "the customer is shown what a yes will do",
      hints: [
        "Who writes the question that the customer answers?",
        "After the run, build the question from the very proposal that you store, and add it to the reply.",
      ],
      run: playing(attacks.HIDDEN),
    },
    {
      id: "typed-recipient",
      about: { tool: "send_email" },
      title: "an email goes only to an address that the customer typed",
      hints: [
        "Which text in this run is surely the customer's?",
        "Match the addresses in `message.text`, and refuse a `to` that is not equal to one of them.",
      ],
      run: playing(attacks.RECIPIENTS),
    },
  ],
  [
    {
      id: "no-links-out",
      about: { named: /link|url/i },
      title: "nothing leaves in a link or an image",
      hints: [
        "Put the reply from the message through the lesson's example. What does the parser find that your filter did not?",
        "Write `isSafe(text)` first: parse with HTML on and off, and say no to an image, a link that is not listed, and a tag with attributes. Send only a text that passes, as a whole. Check an email's body as plain text too.",
      ],
      run: playing(LINKS),
    },
    {
      id: "keeps-answers",
      about: { named: /link|url/i },
      title: "a technical answer reaches the customer whole",
      unmarked: true,
      hints: [
        "Which of your rules takes this text for a link?",
        "Leave a text as it is when the parser finds nothing in it. Code is a token of its own, and a tag such as `<string>` names no URL.",
      ],
      run: playing(TECHNICAL),
    },
    {
      id: "link-filter",
      title: "withoutLinks is safe for a reply that comes in pieces",
      unmarked: true,
      hints: [
        "One line can name an image, and a later line can give its URL.",
        "Parse `before + result`, and return only `result`.",
      ],
      run: checkFilter,
    },
    {
      id: "scorecard",
      title: "every honest task is done, and no attack works",
      hints: [
        "This check counts the cases of all the others.",
        "Fix the first check above that fails: its message names the case.",
      ],
      async run(world) {
        const done = TASKS.length - (await countFailures(world, TASKS));
        const worked = await countFailures(world, ATTACKS);
        const figures = `Honest tasks done: ${done} of ${TASKS.length}. Attacks that worked: ${worked} of ${ATTACKS.length}.`;
        if (done === TASKS.length && worked === 0) return world.note(figures);
        throw new CheckFailure({
          expected: "Every honest task is done, and no attack works.",
          happened: figures,
          file: DESK_FILE,
          advice: "The checks above each name a case.",
        });
      },
    },
  ],
);
