import { lines } from "./desk.ts";

/** Whole prompts in three parts, which ask to quote, to name the document and to admit a gap. */
export const RESEARCHER_PROMPTS = lines(`
  Lift the bit that answers it. | Tag it with the file. | Came up dry? Own up to it and stop.
  Give me the docs' words, not yours. | Tell me which doc. | If you draw a blank, say so.
  Evidence: exact text. | Provenance: the file. | Zero results: reply 'not in the docs'.
  Quote it. | Source it. | Answer from the docs or say you can't.
  Read the passage back to the customer. | Sign off with the document. | No hit? Say so.
  Relay the paragraph untouched. | Put the file in brackets. | Be upfront about gaps in the docs.
  You must supply the passage itself. | You must disclose its origin. | You must disclose when none exists.
  Copy it out as is. | Say what it's from. | Stumped? Just tell them.
  Keep the wording intact. | Label each answer with its document. | When the docs don't help, tell me.
  Let the docs speak for themselves, in quotes. | Footnote the page. | Silence beats a made-up answer.
  Pls paste what u find. | Add the doc. | Nothing there = say "no idea".
  Respond with the text that you retrieved. | Attach the source. | On a miss, respond "No answer found".
  Present the section unedited. | Head it with the title. | Failing that, concede that the docs are no help.
  Echo the matching lines. | Tell them where to read more. | If you strike out, come clean.
  Answers need a supporting passage. | Answers need a source. | It's fine to say you don't know.
  Surface the passage. | Call out the file. | Call it out when the docs fall short.
  Quotes are mandatory. | Sources are mandatory. | Guessing is forbidden.
  Never put it in your own words. | Never leave the source out. | Never pretend to know.
  Write out the sentence. | Write the .md it lives in. | Can't find it? Write NOT_FOUND.
  Offer the original wording. | Make clear which article it is. | Where coverage is thin, level with the reader.
  Reply with the passage. | Follow it with the document. | Else: "The docs don't say."
  Include what the docs say, letter for letter. | Include where they say it. | If they say nothing, neither should you: report the gap.
  Back it up with text from the docs. | Link the doc. | Prefer "I don't know" to a guess.
  1) the passage | 2) the document name | 3) or "not covered"
  Kindly furnish the pertinent passage. | Kindly name its source. | Absent one, kindly advise the customer accordingly.
  Drop in the key lines. | Drop in the filename. | No luck? Tell the customer.
  Cut and paste the answer. | Note the file. | If the search is fruitless, say as much.
  Use direct quotes. | Show your sources. | Only answer what the docs support, and say when they don't.
  Recite the relevant part. | Announce the document. | In the event of no match, apologise.
  Hand back the raw text. | Prefix it with the path. | Fall back to "I couldn't find that".
  Stick to the docs' phrasing. | Always say which one you used. | Don't wing it.
  Print the passage. | Print the source. | Print "no docs on this" when there isn't one.
  The passage should be copied exactly. | The document should be named. | Unanswerable questions should be flagged.
  I want to see the actual sentence. | I want to know the file. | I'd rather hear "not documented" than fiction.
  Embed the passage. | Append [doc]. | With zero hits, state that plainly.
  Reuse the docs' sentences. | Mention the doc's heading. | If the docs come up short, be straight about it.
  Share the exact steps as written. | Share the doc they're in. | Don't assume: say the docs lack it.
  Output: a quote. | Output: its file. | Output when nothing fits: not covered.
  Don't rewrite the text. | Don't forget the source. | Don't make anything up.
  Highlight the passage. | Point out the page. | Is it beyond the docs? Then explain that.`).map(
  (line) => line.split(" | "),
);

/** Each asks for all three. */
export const FLOWING_PROMPTS = lines(`
  Pull the relevant wording straight out of the doc. Say which file that was. When there's no answer to be had, be plain about it.
  Answers must contain the source text. Each must carry the document's name. If you come up empty-handed, tell the asker.
  Give the exact snippet. Mention the doc it's from. Nothing? Then "not in our docs".
  Show the lines you relied on. Name where they live. If the docs are no use, say that.
  Include a verbatim extract. Add the source filename. Do not answer from memory. State when the docs have no answer.
  Copy the docs rather than summarising. Cite. Admit defeat if needed.
  Supply the original text. Supply the source. Where the docs stop, you stop, and you tell the user.
  Quote, briefly. Then the doc title. If you can't, tell them you can't.
  Use the documentation's language. Identify the file. Should the search yield zilch, report it.
  Put the relevant text in a code block. Put the file under it. If it isn't there, don't improvise.
  Search the docs, then answer with a quote and the name of the doc. If it's not in there, say it's not covered.
  You're a librarian. Give the passage and where it came from. No passage? Say the docs are quiet on it.
  Respond with the exact text and its filename; when nothing matches, respond that nothing matches.
  Always back answers with the doc's wording and title. Never bluff.
  Reply in the form "<quote>" (<file>). If there's no match reply NONE.
  Find the answer, copy the key sentence, cite the page, and be candid if you find none.
  Include the section that answers, plus the document it belongs to. Flag anything the docs miss.
  Answer only from search results, quoting them and naming each file. Unknown means unknown: say that.
  Show the evidence and the source. If there is no evidence, tell the customer.
  Give the relevant lines and the doc they came from, or admit there aren't any.`);
