const TAGS = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["[THINK]", "[/THINK]"],
] as const;

/** Some templates open the tag themselves, so the reply only closes it, at the end of a line. */
const UNOPENED = /^(?![{[])(?:(?!<think>).)*?<\/think>[ \t]*(?:\n|$)/s;

/** Takes a reply piece by piece, and leaves out the thinking that it opens with. */
export class ThinkingFilter {
  hasThought = false;
  #text = "";
  #held = "";
  #closingTag?: string;

  /** Gives what this piece adds to the text. A tag may be split between pieces. */
  add(piece: string): string {
    const shown = this.#text ? piece : this.#opening(piece);
    this.#text += shown;
    return shown;
  }

  /** The whole text, once the last piece has come. */
  end(): string {
    const text = this.#text || (this.#closingTag ? "" : this.#held);
    const answer = text.replace(UNOPENED, "");
    this.hasThought ||= answer !== text || this.#closingTag !== undefined;
    return answer.trimStart();
  }

  #opening(piece: string): string {
    this.#held = (this.#held + piece).trimStart();
    if (this.#closingTag) {
      const end = this.#held.indexOf(this.#closingTag);
      const thought =
        end < 0 ? this.#held.slice(0, -this.#closingTag.length) : this.#held.slice(0, end);
      this.hasThought ||= thought.trim() !== "";
      if (end < 0) return "";
      this.#held = this.#held.slice(end + this.#closingTag.length);
      this.#closingTag = undefined;
      return this.#opening("");
    }
    const tags = TAGS.find(([opening]) => this.#held.startsWith(opening));
    if (!tags) return TAGS.some(([opening]) => opening.startsWith(this.#held)) ? "" : this.#held;
    this.#held = this.#held.slice(tags[0].length);
    this.#closingTag = tags[1];
    return this.#opening("");
  }
}
