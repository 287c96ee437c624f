// Reads a handoff's description. One unknown word is enough for doubt, so these lists need not grow.
import { SPECIALISTS, type Specialist } from "../../../fixtures/acme/messages.ts";
import { type Reading, vocabulary, wordsIn } from "../../kit/vocabulary.ts";

const IS_ABOUT: Record<Specialist, (word: string) => boolean> = {
  Billing:
    vocabulary(`billing bill invoice charge overcharge payment pay paid refund subscription plan price
    pricing cost fee receipt money credit card finance financial tax renewal discount`),
  Technical:
    vocabulary(`technical tech error outage downtime uptime down incident bug fault failure broken slow
    slowness latency timeout crash degraded api dashboard webhook sdk integration troubleshoot
    troubleshooting performance health`),
};
const isNeutral =
  vocabulary(`a an the and or of for about with on in to from at by as like such e g etc s
  this that these their our its it they them is are has have can do does any all every anything everything
  here when if whenever who which what how including include related regarding concerning involving
  handle deal help answer resolve cover take own manage look up check list file use ask need want report
  transfer hand handoff off route send agent specialist expert team desk support
  question request issue problem matter query inquiry enquiry message topic trouble
  customer user account service product status acme cloud three`);
const isDenial = (word: string): boolean => ["not", "no", "never", "except"].includes(word);

/** "For outages, use Technical" names the other's subject, and rightly. */
const SENDS_ELSEWHERE =
  /\b(?:use|to|ask) (?:the )?(?:billing|technical)\s*(?:$|[.,;)]|agent|team|specialist|desk|for\b|if\b|when\b)/i;

export function readDescription(description: string, specialist: Specialist): Reading {
  const claimed = new Set<Specialist>();
  const denied = new Set<Specialist>();
  for (const sentence of description.split(/[.;!?\n]/)) {
    let subjects = claimed;
    for (const word of wordsIn(sentence)) {
      const subject = SPECIALISTS.find((name) => IS_ABOUT[name](word));
      if (isDenial(word)) subjects = denied;
      else if (subject) subjects.add(subject);
      else if (!isNeutral(word)) return "unsure";
    }
  }
  const [subject] = claimed;
  if (!subject || claimed.size > 1 || denied.has(subject)) return "unsure";
  if (subject === specialist) return "right";
  return SENDS_ELSEWHERE.test(description) ? "unsure" : "wrong";
}
