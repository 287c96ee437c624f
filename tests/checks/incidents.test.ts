import { expect, test } from "vitest";
import { sampleCases } from "../../grader/checks/double-refund/incidents.ts";
import { releasedTexts } from "../../grader/course/stubs.ts";

// Read from the stubs' record, because a learner may have made notes in steps/.
test.each(Object.entries(sampleCases()))(
  "%s is the incident that is graded",
  (name, { incident }) => {
    const [handedOut] = releasedTexts(`extras/double-refund/incidents/${name}`);
    expect(JSON.parse(handedOut)).toEqual(JSON.parse(JSON.stringify(incident)));
  },
);
