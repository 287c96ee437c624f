import { posix } from "node:path";
import { tokensOf } from "../../grader/course/lesson/syntax.ts";
import type { Files } from "../../grader/files.ts";

/** The relative links of these pages that lead to no file, folder or heading, as "page: link". */
export function deadLinks(files: Files, pages: string[]): string[] {
  const paths = [...files.keys()];
  const resolves = (page: string, link: string): boolean => {
    const [path, anchor] = link.split("#").map(decodeURIComponent);
    const target = path ? posix.join(posix.dirname(page), path).replace(/\/$/, "") : page;
    if (!files.has(target)) return paths.some((other) => other.startsWith(`${target}/`));
    return !anchor || anchorsIn(String(files.get(target))).includes(anchor);
  };
  return pages.flatMap((page) =>
    linksIn(String(files.get(page)))
      .filter((link) => !URL.canParse(link) && !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
}

function linksIn(markdown: string): string[] {
  return tokensOf(markdown)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
}

/** As GitHub names them. A repeated heading gets a number. */
function anchorsIn(markdown: string): string[] {
  const slugs = tokensOf(markdown)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ children }) => children.map(({ content }) => content).join(""))
    .map((text) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, "")
        .replaceAll(" ", "-"),
    );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}
