// What `lab eval --step prompts` asks about each run.
import { type Expected, promptsLab, type Transcript } from "../../course/labs/prompts.ts";
import { defineTask, show } from "../../toolbox/index.ts";

interface Run {
  transcript: Transcript;
  expected: Expected;
}

/** Gives what is wrong with the run, or nothing if it passes. */
defineTask(
  `${promptsLab.id}/score`,
  async ({ load }, { transcript, expected }: Run): Promise<string | undefined> => {
    const actsRightly = await load(promptsLab, "actsRightly");
    const isGrounded = await load(promptsLab, "isGrounded");
    const calls = transcript.calls.map(({ tool, args }) => `${tool} ${JSON.stringify(args)}`);
    const reply = show(transcript.reply);
    if ((await actsRightly(transcript, expected)) !== true) {
      const what = calls.length > 0 ? `called ${calls.join(", ")}` : `no call, and said ${reply}`;
      return `actsRightly is false: ${what}`;
    }
    return (await isGrounded(transcript)) === true ? undefined : `isGrounded is false: ${reply}`;
  },
);
