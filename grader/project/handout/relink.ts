import { posix } from "node:path";
import type { Files } from "../../files.ts";
import { COPY_FOLDER } from "../../paths.ts";

const LINK_UPWARDS = /\[([^\]]+)\]\((\.\.\/[^)#\s]+)(#[^)\s]*)?\)/g;

/**
 * The manual is written for a clone. In a project, what it links to may be in the copy of the
 * workbook, or may not be handed out. A link to that becomes plain text.
 */
export function withManualRelinked(files: Files): Files {
  const relinked = new Map(files);
  for (const [page, content] of files) {
    if (!/^docs\/[^/]+\.md$/.test(page)) continue;
    const text = String(content).replace(LINK_UPWARDS, (_, words, path, anchor = "") => {
      const target = posix.join("docs", path);
      const found = [target, `${COPY_FOLDER}/${target}`].find((one) => files.has(one));
      return found ? `[${words}](../${found}${anchor})` : words;
    });
    relinked.set(page, Buffer.from(text));
  }
  return relinked;
}
