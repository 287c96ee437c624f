import { doubleRefundLab } from "../../course/labs/double-refund.ts";
import { type Check, CheckFailure, show, type World } from "../../toolbox/index.ts";
import { CAUSES, type Case, generateCase, MOMENTS, sampleCases } from "./incidents.ts";

const FILE = "extras/double-refund/diagnose.ts";
const CASES_PER_CAUSE = 24;

async function expectDiagnosis(
  world: World,
  name: string,
  { cause, incident, story }: Case,
): Promise<void> {
  const diagnose = await world.load(doubleRefundLab, "diagnose");
  const finding = {
    expected: `For ${name}, diagnose gives "${cause}". ${story}`,
    file: FILE,
    advice:
      "Follow each of the invoice's two rows to the run that wrote it, and compare only those runs. No list is in order, so go by time to tell which came first.",
  };
  let found: unknown;
  try {
    found = await diagnose(incident);
  } catch (error) {
    throw new CheckFailure({ ...finding, happened: "It threw.", cause: error });
  }
  if (found !== cause) throw new CheckFailure({ ...finding, happened: `It gave ${show(found)}.` });
}

export const diagnosesSamples: Check = {
  id: "known-incidents",
  title: "the four incidents are diagnosed",
  hints: [
    "A row's key holds a call id. One request's output holds that call, and one trace that request.",
    "Ask three things of the two runs: one conversation? Did the first finish? The same newest message?",
  ],
  async run(world) {
    for (const [name, sample] of Object.entries(sampleCases())) {
      await expectDiagnosis(world, name, sample);
    }
  },
};

export const diagnosesUnseen: Check = {
  id: "unseen-incidents",
  title: "incidents that you have not seen are diagnosed",
  hints: [
    "Other runs are in the evidence, and no list is in order. Start from the invoice's rows, by createdAt.",
    "A run can die with or without its function span. Only the agent span says that it finished.",
  ],
  async run(world) {
    const causes = CAUSES.flatMap((cause) => Array.from({ length: CASES_PER_CAUSE }, () => cause));
    for (const cause of world.random.shuffle(causes)) {
      const busy = MOMENTS.filter(() => world.random.pick([true, false]));
      await expectDiagnosis(world, "a new incident", generateCase(world.random, cause, busy));
    }
  },
};
