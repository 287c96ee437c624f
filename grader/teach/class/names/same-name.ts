// A platform squeezes a name into a file's: "Müller, Zoë" may become müllerzoë, mullerzoe or mllerzo.

const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", ø: "o", ł: "l", đ: "d", ı: "i" };

const withoutAccents = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}|[ßæøłđı]/gu, (letter) => PLAIN[letter] ?? "");

const SPELLINGS: ((text: string) => string)[] = [
  withoutAccents,
  (text) => withoutAccents(text.replace(/[äöü]/g, "$&e")),
  (text) => text.replace(/\P{ASCII}/gu, ""),
];

/** Only the letters and digits, in lower case. */
export function squeezed(name: string): string {
  return wordsOf(name).join("");
}

/** Whether a file's name has only words of the roster's name, or all of them, in any order. */
export function isSameName(inFile: string, inRoster: string): boolean {
  const given = squeezed(inFile);
  if (given === "") return true;
  return SPELLINGS.some((spell) => {
    const words = wordsOf(inRoster).map(spell).filter(Boolean);
    const letters = spell(given);
    if (words.length === 0 || letters === "") return false;
    const rest = words
      .toSorted((a, b) => b.length - a.length)
      .reduce((left, word) => left.replace(word, " "), letters);
    return (
      rest.trim() === "" || (words.length > 1 && words.every((word) => letters.includes(word)))
    );
  });
}

function wordsOf(name: string): string[] {
  const lower = name.normalize("NFC").toLowerCase().replace(/['’]/g, "");
  return lower.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
