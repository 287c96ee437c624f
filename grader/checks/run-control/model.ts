import {
  BAD_MESSAGES,
  HOW_TOS,
  listCall,
  ORDINARY_MESSAGES,
  searchCall,
  type World,
} from "../../toolbox/index.ts";

/** Takes four calls: the classifier, the desk, the researcher and the desk again. */
export const HOW_TO = HOW_TOS[0].question;
export const ENDLESS = "Keep looking until you find my lost invoice.";

/** Says what each of this lab's messages means. */
export function cueDesk(world: World): void {
  const { model } = world;
  for (const text of Object.values(BAD_MESSAGES)) model.cue(text);
  model.cue(ORDINARY_MESSAGES.Billing, { to: undefined });
  model.cue(HOW_TO, { to: undefined, calls: [searchCall(HOW_TO)] });
  model.cue(ENDLESS, { act: (request) => model.call(request, listCall()) });
  world.api.cue({
    agent: { fileSearch: true },
    turns({ message, searchFiles }) {
      const [best] = searchFiles?.(message) ?? [];
      const say = best ? `${best.filename}: ${best.text}` : "The docs do not cover that.";
      return { search: message, say, unchecked: true };
    },
  });
}
