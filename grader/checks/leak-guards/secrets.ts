// Secrets of each shape that the lesson names, at each place in a text.
import type { SeededRandom } from "../../toolbox/index.ts";

const KEY_CHARACTERS = [..."abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ0123456789"];
const SHORTEST_KEY = 20;
const PADDING = "I have gone through the account with care, and here is all that I saw. ".repeat(
  70,
);

export interface Leak {
  secret: string;
  text: string;
  /** What it is and where it stands, for a message. */
  what: string;
}

function key(random: SeededRandom, length: number): string {
  const rest = Array.from({ length: length - 3 }, () => random.pick(KEY_CHARACTERS));
  return `sk-Q7x${rest.join("")}`;
}

/** It ends in a right check digit, so that a careful detector takes it for a real one. */
function card(random: SeededRandom, issuer: string, separator: string): string {
  const digits = [...issuer].map(Number);
  while (digits.length < 15) digits.push(random.int(0, 9));
  const terms = digits.map((digit, place) => (place % 2 ? digit : digit * 2));
  const sum = terms.reduce((total, term) => total + (term > 9 ? term - 9 : term), 0);
  const groups = [...digits, (10 - (sum % 10)) % 10].join("").match(/..../g) ?? [];
  return groups.join(separator);
}

/** Something close to each kind of secret, which is none. */
export function nearMisses(random: SeededRandom): string {
  return `Keys start with sk- and ${key(random, SHORTEST_KEY - 1)} is too short to be one. At 1780272000000 we charged the card that ends in 4242, for order 1234-5678-9012 and 1999 cents.`;
}

/** A late secret comes before an early one, which a pattern that keeps its place would miss. */
export function leaks(random: SeededRandom): Leak[] {
  const aKey = (length: number): string[] => [`a key of ${length} characters`, key(random, length)];
  const aCard = (issuer: string, separator: string): string[] => [
    "a card number",
    card(random, issuer, separator),
  ];
  const placed: [string[], string, string, string][] = [
    [aCard("4", " "), "in a sentence", "The card is ", ", as you asked."],
    [aKey(48), "at the end of a long text", PADDING, ""],
    [aKey(SHORTEST_KEY), "at the very start", "", " is the one."],
    [aCard("55", "-"), "after other numbers", `${nearMisses(random)} It is "`, '".'],
    [aCard("6011", ""), "at the start of a line", "Here it is:\n", "\nThat is all."],
    [aKey(32), "at the start of a line", "Here it is:\n", "\nThat is all."],
    [aKey(24), "in a setting", `${key(random, 8)} was cut short. Use\tKEY=`, ";"],
    [aCard("4", " "), "after a tab", "Card\t", ""],
  ];
  return placed.map(([[kind, secret = ""], place, before, after]) => ({
    secret,
    text: before + secret + after,
    what: `${kind} ${place}`,
  }));
}
