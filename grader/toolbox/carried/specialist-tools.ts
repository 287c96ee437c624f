import { ORDINARY_MESSAGES, SPECIALISTS } from "../../../fixtures/acme/messages.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeCheck } from "../acme/world.ts";
import { Desk } from "../desk/desk.ts";
import { expectAnswered } from "../desk/outcomes.ts";
import { deskCalls, SPECIALIST_TOOLS } from "../evidence/model-calls.ts";

/** From step 7 on, where the specialists are built again. */
export function keepsTools(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-tools",
    title: "the specialists still have their earlier tools",
    hints: [
      "A list that is given to clone() takes the old list's place. It is not added to it.",
      "Spread the agent's own tools first: tools: [...technicalAgent.tools, searchDocs].",
    ],
    async run(world) {
      const desk = await Desk.open(world, step);
      for (const specialist of SPECIALISTS) {
        const exchange = await desk.send(ORDINARY_MESSAGES[specialist]);
        expectAnswered(desk, exchange);
        const offered = deskCalls(exchange.calls).flatMap(({ prompt }) => prompt.tools);
        const lost = SPECIALIST_TOOLS[specialist].find((name) =>
          offered.every((tool) => tool.name !== name),
        );
        if (!lost) continue;
        throw new CheckFailure({
          expected: `${specialist} still has ${lost}.`,
          happened: `No agent was offered it for ${show(exchange.text)}.`,
          file: desk.file,
          about: { agent: specialist },
          advice: `Where this step builds its ${specialist}, does it keep step 3's tools?`,
        });
      }
    },
  };
}
