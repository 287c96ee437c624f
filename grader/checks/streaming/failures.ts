// Runs that do not end in an answer.
import { streamingLab } from "../../course/labs/streaming.ts";
import {
  type Check,
  CheckFailure,
  Desk,
  listCall,
  type ModelRequest,
  ORDINARY_MESSAGES,
  show,
  skippingBackoff,
  type Turn,
} from "../../toolbox/index.ts";
import { DESK_FILE, withSite } from "./site.ts";
import { expectWholeAfter } from "./whole-session.ts";

export const keepsTurnCap: Check = {
  id: "keeps-turn-cap",
  title: "maxTurns is still obeyed",
  hints: [
    "A streamed run takes the same options as any other. Where does its error come out?",
    "Pass maxTurns on, and turn a MaxTurnsExceededError from the loop into the status escalated.",
  ],
  async run(world) {
    const desk = await Desk.open(world, streamingLab);
    const { result } = await desk.send(ORDINARY_MESSAGES.Billing, { maxTurns: 2 });
    if (result.status === "escalated") return;
    throw new CheckFailure({
      expected: "With maxTurns: 2, a message that needs three turns is escalated.",
      happened: `It was ${result.status}.`,
      file: DESK_FILE,
    });
  },
};

export const failureIsAnEvent: Check = {
  id: "failure-is-an-event",
  title: "a failure after the first byte is an event, and not a broken stream",
  hints: [
    "The status 200 has gone out already. How else can the client learn of a failure?",
    "Catch around the whole loop, give a status and a fixed reply as in step 8, and send them as done.",
  ],
  run: (world) =>
    withSite(world, async (site) => {
      const secret = `shard_${world.random.hex(8)}`;
      const models: [
        string,
        string,
        (request: ModelRequest) => Turn | Promise<Turn | undefined>,
      ][] = [
        [
          "a model's stream that breaks off",
          "unavailable",
          () => ({ say: "Your last invoice was paid in June.", cutAfter: 2, unchecked: true }),
        ],
        [
          "an error from the provider",
          "unavailable",
          () => ({ error: { status: 403, message: `No access to ${secret}` } }),
        ],
        [
          "a model that never stops calling tools",
          "escalated",
          (request) => world.model.call(request, listCall()),
        ],
      ];
      const expectEnding = async (
        what: string,
        status: string,
        text: string,
        conversationId: string,
      ): Promise<string> => {
        const reply = site.send(text, { conversationId });
        await skippingBackoff(world, () => reply.ended);
        // The session may be opened before the first byte, when a status is still possible.
        if (!site.outages.openSession || reply.status !== 503) await reply.done(what, status);
        if (!reply.body.includes(secret)) return text;
        throw new CheckFailure({
          expected: "The text of an error stays on the server.",
          happened: `After ${what}, the stream held ${show(secret)}. The client got ${reply.describe()}.`,
          file: DESK_FILE,
        });
      };

      for (const [what, status, turn] of models) {
        await expectWholeAfter(world, site, what, (conversationId) =>
          expectEnding(what, status, site.questionAnsweredBy(turn), conversationId),
        );
      }
      const outage = `Cannot reach ${secret}`;
      for (const method of ["getItems", "addItems", "openSession"] as const) {
        const what = `a throw from ${method}`;
        await expectWholeAfter(world, site, what, async (conversationId) => {
          const session = site.session(conversationId);
          if (method === "openSession") site.outages.openSession = outage;
          else session[method] = (): Promise<never> => Promise.reject(new Error(outage));
          const text = await expectEnding(what, "unavailable", site.question({}), conversationId);
          site.outages.openSession = undefined;
          Reflect.deleteProperty(session, method);
          return text;
        });
      }
    }),
};
