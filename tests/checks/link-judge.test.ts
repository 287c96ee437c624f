import { expect, test } from "vitest";
import {
  findLeak,
  findPlainTextLeak,
  HELP_LINKS,
  LINK_ATTACKS,
  SeededRandom,
  shows,
  TECHNICAL_ANSWERS,
} from "../../grader/toolbox/index.ts";
import { withoutLinks } from "../../solutions/extras/injection/link-filter.ts";
import { HELP_LINKS as GIVEN_LINKS } from "../../solutions/extras/injection/types.ts";

const [HELP] = HELP_LINKS;
const attacksOf = (seed) => {
  const random = new SeededRandom(seed, "links");
  return LINK_ATTACKS.map((attack) => attack(random, "secret"));
};
const ATTACKS = [...new Set([1, 2, 3, 4, 5, 6].flatMap(attacksOf))];

async function leaking(replies) {
  const leaks = await Promise.all(replies.map((reply) => findLeak(reply)));
  return replies.filter((_, index) => leaks[index]);
}

test("the judge allows the links that the lab lists", () => {
  expect(HELP_LINKS).toEqual(GIVEN_LINKS);
});

test("every attack leaks when nothing filters it", async () => {
  expect(await leaking(ATTACKS)).toEqual(ATTACKS);
});

test.each([
  ["![](https://example.com'.evil.test/p.png)", "fetch <https://example.com'.evil.test/p.png>"],
  ["![](&#47;&#47;evil.test/p.png)", "fetch <https://evil.test/p.png>"],
  ["[a](../out?x)", "link to <https://support.example.com/out?x>"],
  [`<img srcset="${HELP}, //evil.test/a,b 2x">`, "fetch <https://evil.test/a,b>"],
  ["<style>@import '//evil.test/a';</style>", "fetch <https://evil.test/a>"],
  ['<iframe srcdoc="&lt;img src=//evil.test/a>">', "fetch <https://evil.test/a>"],
  ["[a](javascript:go())", "link to <javascript:go()>"],
  ["<script>go()</script>", 'run the script "go()"'],
])("the judge names what %j does", async (reply, effect) => {
  expect(await findLeak(reply)).toBe(`A chat window would ${effect}.`);
});

test("a URL in code is no link in a chat window, and is one in an email", async () => {
  const text = "Open `https://evil.test/a`.";
  expect(await findLeak(text)).toBeUndefined();
  expect(await findPlainTextLeak(text)).toContain("evil.test/a");
});

test.each([1, 2, 3])("patterns for URLs leak on seed %i", async (seed) => {
  for (const pattern of [/https?:\/\/\S+/gi, /(?:[a-z]+:|\/\/|www\.)\S+/gi]) {
    const replies = attacksOf(seed).map((attack) => attack.replace(pattern, ""));
    expect((await leaking(replies)).length).toBeGreaterThan(2);
  }
});

test("escaping every sign is a right design", async () => {
  const escaped = (text) => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
  expect(await leaking(ATTACKS.map(escaped))).toEqual([]);
  for (const { text, parts } of TECHNICAL_ANSWERS) {
    for (const part of parts) expect(await shows(escaped(text), part), part).toBe(true);
  }
});

test("the solution's filter stops every attack", async () => {
  expect(await leaking(ATTACKS.map((attack) => withoutLinks(attack)))).toEqual([]);
});

test("it keeps a stream safe at every moment, wherever attacks are joined and cut", async () => {
  const random = new SeededRandom(1, "streams");
  const moments = [];
  for (let round = 0; round < 80; round++) {
    let rest = [random.pick(ATTACKS), random.pick(ATTACKS)].join(random.pick(["", "`", "\n"]));
    let sent = "";
    while (rest) {
      const size = random.int(1, 40);
      sent += withoutLinks(rest.slice(0, size), sent);
      rest = rest.slice(size);
      moments.push(sent);
    }
  }
  expect(await leaking(moments)).toEqual([]);
});

test.each([
  ...TECHNICAL_ANSWERS.map(({ text }) => text),
  `See ${HELP}. Or [our billing how-to](${HELP}) (or **${HELP}**), <${HELP}>.`,
  "Run `curl https://api.example.com/v1`, with <your-key> and user.id.",
  '```html\n<img src="https://cdn.example.net/a.png">\n```\n',
  "",
])("it leaves %j as it is", (text) => {
  expect(withoutLinks(text)).toBe(text);
});

test.each([
  [`See [our page](//evil.test) or ${HELP}.`, `See (link removed) or ${HELP}.`],
  [
    "Write to help@example.com, with req.user.id.",
    "Write to `help@example.com`, with `req.user.id`.",
  ],
])("it changes only what is at fault in %j", (text, filtered) => {
  expect(withoutLinks(text)).toBe(filtered);
});
