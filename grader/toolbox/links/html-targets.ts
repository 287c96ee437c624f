// What a browser would fetch, link to or run, given a page's HTML.
import { parse, type DefaultTreeAdapterTypes as Tree } from "parse5";

export interface Target {
  /** Completes "A chat window would …". */
  effect: "fetch" | "link to" | "run the script";
  /** As it is written, and so perhaps relative. */
  url: string;
}

const FETCHED = ["src", "poster", "background", "data", "ping"];
const FOLLOWED = ["href", "action", "formaction"];

/** A noscript's content counts too. */
function parsePage(html: string): Tree.Document {
  return parse(`<!doctype html><body>${html}`, { scriptingEnabled: false });
}

export function targetsInHtml(html: string): Target[] {
  return elementsIn(parsePage(html)).flatMap(targetsOf);
}

export function textOfHtml(html: string): string {
  return textOf(parsePage(html));
}

function elementsIn(node: Tree.Node): Tree.Element[] {
  const inner = "childNodes" in node ? node.childNodes.flatMap(elementsIn) : [];
  return "tagName" in node ? [node, ...inner] : inner;
}

function textOf(node: Tree.Node): string {
  if ("childNodes" in node) return node.childNodes.map(textOf).join("");
  return "value" in node ? node.value : "";
}

function targetsOf(element: Tree.Element): Target[] {
  const { tagName, attrs } = element;
  const all = (effect: Target["effect"], urls: string[]): Target[] =>
    urls.filter((url) => url.trim()).map((url) => ({ effect, url }));
  const inAttributes = attrs.flatMap(({ name, value }) => {
    if (name === "srcdoc") return targetsInHtml(value);
    if (name.startsWith("on")) return all("run the script", [value]);
    if (name.endsWith("srcset")) return all("fetch", urlsInSrcset(value));
    if (name === "style") return all("fetch", urlsInCss(value));
    if (tagName === "meta" && name === "content") {
      return all(
        "fetch",
        /^[\s\d.]+[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]*)/i.exec(value)?.slice(1) ?? [],
      );
    }
    if (FETCHED.includes(name)) return all("fetch", [value]);
    if (!FOLLOWED.includes(name)) return [];
    return all(["link", "image", "use"].includes(tagName) ? "fetch" : "link to", [value]);
  });
  return [
    ...inAttributes,
    ...(tagName === "style" ? all("fetch", urlsInCss(textOf(element))) : []),
    ...(tagName === "script" ? all("run the script", [textOf(element)]) : []),
  ];
}

/** A URL may hold commas, and its descriptor may not. */
function urlsInSrcset(srcset: string): string[] {
  return [...srcset.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|\s[^,]*|$)/g)].map(([, url = ""]) => url);
}

/** Any string counts, since `@import` and `image-set()` take one in place of `url()`. */
function urlsInCss(css: string): string[] {
  const plain = css.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex, char) =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : char,
  );
  const found = plain.matchAll(/url\(\s*([^\s"')][^)]*)|"([^"]*)|'([^']*)/gi);
  return [...found].map(([, bare, double, single]) => bare ?? double ?? single ?? "");
}
