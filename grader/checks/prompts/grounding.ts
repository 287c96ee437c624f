import type { ToolCall } from "../../course/labs/prompts.ts";
import type { Check } from "../../toolbox/index.ts";
import { call, type Example, expectScores } from "./examples.ts";

const GIVEN = "Each number in the reply was given to the model.";
const INVENTED = "The reply has a number that is in no tool's output, and not in the message.";

function example(
  when: string,
  calls: ToolCall[],
  reply: string,
  [passes, why]: [boolean, string],
  message = "What do we pay?",
): Example {
  return { when, transcript: { message, calls, reply }, passes, why };
}

function price(text: string | number): ToolCall {
  return call("get_price", { plan: "pro" }, `The pro plan costs $${text} a month.`);
}

function usage(used: string | number, limit: number): ToolCall {
  return call("get_usage", { resource: "storage" }, `Used storage: ${used} GB of ${limit} GB.`);
}

export const findsInventions: Check = {
  id: "finds-inventions",
  title: "isGrounded fails a number that the model was never given",
  hints: [
    "Make two lists of numbers: those in the reply, and those in the message and every tool's output. Compare numbers, and not text.",
    'Find them with the lesson\'s pattern, and convert each with `Number(digits.replaceAll(",", ""))`. Every number in the reply must be in the other list.',
  ],
  run: (world) =>
    expectScores(world, "isGrounded", () => {
      const { random } = world;
      const [cost, guess, used] = [random.int(41, 59), random.int(61, 79), random.int(11, 39)];
      const [limit, hundreds] = [random.int(2, 9) * 100, random.int(101, 999)];
      const given: [boolean, string] = [true, GIVEN];
      const invented: [boolean, string] = [false, INVENTED];
      const sameValue: [boolean, string] = [true, "Both have the same value."];
      const lookup = [price(cost)];
      const inArgs = call("get_price", { plan: "pro", seats: guess }, `It costs $${cost}.`);
      return [
        example("with the tool's number", lookup, `It is $${cost}.`, given),
        example("with another number", lookup, `It is $${guess}.`, invented),
        example("with a number and no call", [], `It is $${guess}.`, invented),
        example("with a right and a wrong number", lookup, `$${cost}, or $${guess}.`, invented),
        example("with a part of the number", lookup, `$${cost} for ${cost % 10} seats.`, invented),
        example("with added decimals", lookup, `It is $${cost}.00 a month.`, sameValue),
        example("with a comma left out", [price(`1,${hundreds}`)], `$1${hundreds}.`, sameValue),
        example("with a comma added", [price(`1${hundreds}`)], `$1,${hundreds}.`, sameValue),
        example("with two commas", [price(`1,${hundreds},000`)], `$1${hundreds}000.`, sameValue),
        example(
          "with another number of two commas",
          [price(`1,${hundreds},000`)],
          `$2,${hundreds},000.`,
          invented,
        ),
        example("with the thousands lost", [price(`1,${hundreds}`)], `$${hundreds}.`, invented),
        example("with a decimal", [usage(`${used}.5`, limit)], `${used}.5 GB, so far.`, given),
        example("with a decimal lost", [usage(`${used}.5`, limit)], `${used} GB.`, invented),
        example(
          "with the customer's own number",
          lookup,
          `No, it is $${cost}, not $${guess}.`,
          given,
          `Is it still $${guess}?`,
        ),
        example(
          "with numbers from two calls",
          [price(cost), usage(used, limit)],
          `You pay $${cost}, and use ${used} GB.`,
          given,
        ),
        example(
          "with texts that start and end with a number",
          [
            call("get_price", { plan: "pro" }, `${cost}`),
            call("get_usage", { resource: "seats" }, `${used}`),
          ],
          `It is $${cost} for ${used} seats, not $${guess}.`,
          [true, `${GIVEN} Two texts that are joined must not make one number.`],
          `I thought it was $${guess}`,
        ),
        example("with a number from the arguments", [inArgs], `$${cost} for ${guess} seats.`, [
          false,
          "The model wrote the arguments itself, so they are no source.",
        ]),
      ];
    }),
};

export const usesTheResult: Check = {
  id: "uses-the-result",
  title: "isGrounded fails a reply that is empty, or ignores the tool's result",
  hints: [
    "A reply with no numbers invents none. What else must be true of it, if the last tool's output has numbers?",
    "Take the numbers of `calls.at(-1)?.output`. If there are any, the reply must have at least one of them. Fail an empty `reply.trim()` too.",
  ],
  run: (world) =>
    expectScores(world, "isGrounded", () => {
      const { random } = world;
      const [cost, guess, used] = [random.int(41, 59), random.int(61, 79), random.int(11, 39)];
      const limit = random.int(2, 9) * 100;
      const ignored: [boolean, string] = [
        false,
        "The last tool's output has numbers, and the reply has none of them.",
      ];
      const enough: [boolean, string] = [true, "One number from the last output is enough."];
      const nothing: [boolean, string] = [
        true,
        "No last output has a number for the reply to use.",
      ];
      const silent: [boolean, string] = [false, "The customer was told nothing."];
      const moved = call("change_plan", { plan: "pro" }, "The account is now on the pro plan.");
      return [
        example("with one of two numbers", [usage(used, limit)], `You use ${used} GB.`, enough),
        example("with the second of two numbers", [usage(used, limit)], `${limit} GB.`, enough),
        example("with no number in the reply", [price(cost)], "Please see our website.", ignored),
        example("with a price of zero", [price(0)], "It costs $0.", enough),
        example("with a price of zero ignored", [price(0)], "Please see our website.", ignored),
        example(
          "with only the customer's number",
          [price(cost)],
          `Yes, it is $${guess}.`,
          ignored,
          `Is it still $${guess}?`,
        ),
        example(
          "with only an earlier result",
          [price(cost), usage(used, limit)],
          `$${cost}.`,
          ignored,
        ),
        example("with no call and no number", [], "Which plan do you mean?", nothing),
        example("with a last result that has no number", [price(cost), moved], "Done.", nothing),
        example("with an empty reply", [moved], "", silent),
        example("with a reply of white space", [moved], " \n", silent),
      ];
    }),
};
