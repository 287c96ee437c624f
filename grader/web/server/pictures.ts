const PICTURE = /(?<=!\[[^\]\n]{0,500}\]\()(?:\.\/)?([^\s():]+\.(png|jpe?g|gif|webp))(?=[\s)])/gi;

/** Puts a Markdown text's pictures into it, because the page may load nothing. */
export function withPictures(markdown: string, read: (path: string) => Buffer | undefined): string {
  return markdown.replace(PICTURE, (link, path: string, ending: string) => {
    const type = ending.toLowerCase().replace("jpg", "jpeg");
    try {
      const bytes = read(decodeURIComponent(path));
      return bytes ? `data:image/${type};base64,${bytes.toString("base64")}` : link;
    } catch {
      // Its description is shown in its place.
      return link;
    }
  });
}
