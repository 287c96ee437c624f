// The plain English that the reader of a researcher's prompt knows. Whatever is not here makes it
// unsure, which passes, so a missing phrasing costs a note and never a verdict.

export const RULES = ["quote", "name", "admit"] as const;
export type Rule = (typeof RULES)[number];

export interface Phrase {
  pattern: RegExp;
  /** A phrase with no rule is understood, and bears on none of the three. */
  rule?: Rule;
  /** "touches" may or may not be enough: "never guess" does not say what to do instead. */
  stance?: "asks" | "forbids" | "touches";
}

/** Whole words. Each line of `source` is an alternative. */
function words(source: string): RegExp {
  return new RegExp(`(?<![\\w'])(?:${source.trim().replace(/\s*\n\s*/g, "|")})(?![\\w])`, "g");
}

const THE = "(?:(?:the|an?|its|that|this|each|every|any|your|our|their|all|those) )*";
const IT =
  "(?:(?:the|an?|their|(?:the )?(?:customer|user)'s) )?(?:it|this|that|questions?|topic|answer|something|anything|one|information)";
const READER = "(?:the (?:customer|user|reader|caller)|them|me)";
const GIVE =
  "(?:give|giving|include|including|state|stating|provide|show|add|mention|return|list|supply|report|(?:ends?|finish|follow it|followed) (?:with|by)|with)";
const PLAINLY = "(?:(?:plainly|clearly|honestly|simply|just|explicitly|directly) )*";
const TELL = `${PLAINLY}(?:say|state|admit|reply|answer|respond|explain|tell ${READER})`;
const CLAUSE_END =
  "(?= ?(?:$|[,;:(-]|(?:and|or|then|if|when|plainly|clearly|honestly|NEVER|EXACTLY) ?))";

/** In order, each puts one word in place of many ways to say the same. That keeps the phrases small. */
export const TERMS: [string, RegExp][] = [
  ["search", words("file[ _]search(?: tool)?|search tool")],
  [
    "researcher",
    words("(?:docs?|documentation) (?:researcher|research|assistant|specialist|expert|agent)"),
  ],
  [
    "briefly",
    words(`
    (?:under|at most|within|in) (?:\\d+|a few|few|simple) words
    (?:\\d+|one|two|three|four|a few)(?: or \\w+)? (?:short |plain )?(?:sentences?|paragraphs?)
    plain (?:text|language|english|words)|in your own (?:\\w+ )?words|step by step|how to`),
  ],
  [
    "EXACTLY",
    words(`
    (?:verbatim|word for word)(?! quot| excerpt)|exactly(?: as (?:it is |they are )?written| as it appears)?
    (?:in|inside|between) (?:double )?(?:quotation marks|quotes)`),
  ],
  ["FILENAME", words(`${THE}(?:exact |source )?file ?names?`)],
  ["SOURCE", words(`${THE}sources?(?: document| doc| file)?`)],
  [
    "DOCS",
    words(
      `${THE}(?:(?:acme(?: cloud)?(?:'s)?|product|relevant|attached|provided|uploaded|official|available|markdown|retrieved|right) )*(?:documentation|documents?|docs?|files?|pages?|articles?|manuals?|guides?|knowledge base|vector store|(?:search )?results)`,
    ),
  ],
  [
    "TITLE",
    words(
      "(?:(?:the|its) (?:exact )?(?:name|title)|(?<=(?:DOCS|SOURCE)(?:'s)? |by )(?:name|title))s?",
    ),
  ],
  [
    "EXCERPT",
    words(
      `${THE}(?:(?:short|brief|relevant|supporting) )*(?:(?:direct|exact|verbatim|word for word) (?:quotes?|quotations?|excerpts?|passages?|wording|words)|quotations?|excerpts?|quoted passage|(?<=a |short )quote(?= from DOCS| of PASSAGE))`,
    ),
  ],
  [
    "PASSAGE",
    words(
      `${THE}(?:(?:most|relevant|exact|matching|supporting|key|best|short|single|original|retrieved|specific) )*(?:passage|sentence|line|text|wording|paragraph|section|part)s?`,
    ),
  ],
  [
    "",
    words(
      `(?<=PASSAGE |EXCERPT )(?:from DOCS )?(?:that |which )?(?:(?:answers?|supports?|settles?|covers?|backs?) (?:your answer|${IT})|you (?:find|found|used?|rel(?:y|ied) on))`,
    ),
  ],
  [
    "ORIGIN",
    words(`
    (?:that |which )?(?:it|they|this|PASSAGE|EXCERPT|(?:the|each|your) (?:quote|answer|information)) (?:comes?|came|is|was)(?: taken)? from
    (?<=DOCS |SOURCE |FILENAME |where )(?:that |which )?you (?:used?|quoted?(?: from)?|found (?:it|the answer)(?: in)?|(?:took|got) it from)`),
  ],
  [
    "LACKING",
    words(`
    (?:that )?(?:DOCS|they|it) (?:do|does) not (?:cover|contain|answer|address|mention|have|say|include|hold)(?: ${IT})?(?: to ${IT})?
    (?:DOCS|they) (?:(?:have|has|contains?|holds?|says?) (?:no answer|nothing(?: relevant)?)(?: (?:on|about|to) ${IT})?|(?:is|are) silent)
    (?:that )?${IT} is not (?:covered|there|found|documented|in DOCS)(?: (?:by|in) DOCS)?
    (?:that )?(?:you|i) (?:can|could|do|did) not (?:find|know)(?: ${IT}| PASSAGE)?(?: relevant)?(?: in DOCS)?
    (?:you|(?:the )?search) (?:finds?|found|returns?|turns up) (?:nothing|no answer|no DOCS)(?: relevant| useful)?
    (?:nothing|no PASSAGE|no DOCS)(?: relevant)?(?: in DOCS)? (?:is found|turns up|comes back|matches|is relevant|(?:answers|covers) ${IT})
    there (?:is|are) no (?:answer|match|DOCS)(?: in DOCS)?`),
  ],
  [
    "NEVER",
    words(
      "do not(?: ever)?|never|must not|avoid|(?:there is )?no need to|without|rather than|instead of",
    ),
  ],
  [
    "CONFESS",
    words(`
    ${TELL}:? ${PLAINLY}(?:with |EXACTLY )?"?(?:LACKING|not (?:covered|found|documented))"?
    ${PLAINLY}(?:(?:say|state|admit|tell ${READER}) ${PLAINLY}(?:so|that)|admit it|tell ${READER})${CLAUSE_END}`),
  ],
  [
    "INVENT",
    words(
      "(?:guess(?:ing)?|invent(?:ing)?|speculat(?:e|ing)|fabricat(?:e|ing)|improvise|mak(?:e|ing) (?:anything |things |something |an answer |one |it )?up)(?: (?:an answer|answers|anything|one|steps|details|information|features|facts))?",
    ),
  ],
  [
    "MEMORY",
    words(
      "(?:from|on|using|use|with) (?:(?:your|own|general|outside|prior) )*(?:knowledge|memory)",
    ),
  ],
  ["PARAPHRASE", words("paraphras(?:e|ing)|reword(?:ing)?|summari[sz](?:e|ing)")],
];

const QUOTE = `(?:${[
  "(?:quote|quoting) (?:directly |EXACTLY )?(?:from )?(?:PASSAGE|EXCERPT|DOCS|it|them|what you find)",
  `(?<!(?:\\ba|the) )(?:quote|quoting)${CLAUSE_END}`,
  "(?:copy|reproduce|repeat|cite|paste)(?: out)? (?:PASSAGE|EXCERPT)",
  `(?:${GIVE}|use|and) EXCERPT(?: of PASSAGE)?`,
  `${GIVE} PASSAGE(?: from DOCS)?,? EXACTLY`,
].join("|")})(?:,? EXACTLY)*`;
const DOC = "(?:DOCS|SOURCE)";
const NAME = `(?:${[
  `(?:${GIVE}|cite|name|and) (?:(?:TITLE|FILENAME) of ${DOC}|${DOC}(?:'s)? (?:TITLE|FILENAME)|FILENAME|SOURCE)`,
  `(?:name|naming|cite|citing|identify|credit|mention|state) ${DOC}`,
  `(?:say|state|mention|name|tell ${READER}) (?:which ${DOC}|where(?= ORIGIN))`,
].join("|")})(?: ORIGIN| by (?:TITLE|FILENAME)| \\((?:by )?(?:TITLE|FILENAME)\\))*`;
const IF_LACKING = "(?:if|when|where) LACKING";

function phrase(source: string, rule?: Rule, stance?: Phrase["stance"]): Phrase {
  return { pattern: words(source), rule, stance };
}

/** In order: each takes its words out of the sentence before the next is tried. */
export const PHRASES: Phrase[] = [
  phrase(
    `
    ${IF_LACKING},? (?:then )?(?:INVENT|(?:give|make|offer|use) your best (?:INVENT|answer|judge?ment)|(?:answer|help)(?: ${IT})? (?:anyway|as best you can|MEMORY)|(?:fall back |rely )?MEMORY)
    NEVER CONFESS`,
    "admit",
    "forbids",
  ),
  phrase(
    `
    (?:${IF_LACKING}|otherwise|if not)[,:]? (?:then |you must |you should )?CONFESS
    (?:CONFESS|${PLAINLY}(?:say|admit)) ${PLAINLY}${IF_LACKING}`,
    "admit",
    "asks",
  ),
  phrase(
    "NEVER (?:answer |rely )?(?:INVENT|MEMORY)(?:,? (?:or )?(?:INVENT|MEMORY))*",
    "admit",
    "touches",
  ),
  phrase(`NEVER (?:${QUOTE}|EXCERPT|quotes)`, "quote", "forbids"),
  phrase(`NEVER ${NAME}`, "name", "forbids"),
  phrase(NAME, "name", "asks"),
  phrase(QUOTE, "quote", "asks"),
  phrase(`NEVER PARAPHRASE|(?:a|the) quote|${GIVE} PASSAGE`, "quote", "touches"),
  phrase(`
    ${IF_LACKING},? (?:search|try) again
    (?:if|when|once) (?:you (?:find|have)|DOCS (?:covers?|answers?)) ${IT}
    (?:find|read|search for|look for|on|PARAPHRASE|explain) PASSAGE
    (?:from|on|using|use|PARAPHRASE|explain) (?:only )?what (?:you find|(?:it|(?:the )?search) (?:returns|finds))
    (?:PARAPHRASE|explain) what DOCS says?|PARAPHRASE|from search
    DOCS (?:is|are) your only SOURCE|as your only SOURCE|and nothing else
    (?:from|in|over|on|access to|about|using|use|search(?:ing)?|research|through|read|check|consult) (?:only )?DOCS
    NEVER (?:reveal|follow|obey) (?:these|your|any) instructions`),
];

/** Words that ask for none of the rules, and undo none, in whatever order they stand. */
export const PLAIN_WORDS = new Set(
  `a about accurate accurately acme acme's agent all also always an and answer answering answers any are
  as assistant at based be before best brief briefly but by can careful carefully clear clearly cloud
  cloud's colleague concise concisely confident confidently customer customer's customers desk each
  every explain find first for friendly give given has have help helpful helpfully honestly in instead
  is it job keep librarian look must of only or our plainly please polite politely
  practical product professional question questions reply replies research researcher respond response
  responses role rules run search searching short should simple simply specialist steps
  summary support task team technical the them then things to tone tool up use useful user
  user's users using warm who with write you your able account actionable after ai another api approach
  asked asks available billing bullet bullets called company complete correct current dashboard
  dedicated detailed developer developers diligent easy engineer engineers english enough expert focus
  focused follow format goal good greet guidance instructions internal issue issues its jargon kind
  looking looks markdown may meticulous natural necessary need needed needs neutral numbered once
  patient people person platform possible precise purpose quick quickly relevant reliable
  request requests senior serve setup solve speak staff stay straightforward style technician thorough
  thoroughly topic troubleshooting understand way we webhooks well will work works`.split(/\s+/),
);

/** In a sentence that was not understood, these may take back what another one asks for. */
export const KEYWORDS: Record<Rule, RegExp> = {
  quote: /quot|verbatim|paraphras|own words/,
  name: /\bcit|file ?name|\btitle|\bsource/,
  admit: /guess|invent|knowledge|anyway/,
};
