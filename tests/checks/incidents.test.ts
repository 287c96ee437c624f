import { expect, test } from "vitest";
import { sampleCases } from "../../grader/checks/double-refund/incidents.ts";

// After a change to the generator, `vitest --update` writes the files again.
test.each(Object.entries(sampleCases()))(
  "%s is the incident that is graded",
  async (name, { incident }) => {
    await expect(`${JSON.stringify(incident, null, 2)}\n`).toMatchFileSnapshot(
      `../../steps/extras/double-refund/incidents/${name}`,
    );
  },
);
