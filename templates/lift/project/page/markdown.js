// A reply is untrusted: a poisoned document can make the model write anything. An image would be
// fetched unasked, with the customer's data in its URL.

/** Gives a function from Markdown to HTML that has no images, no raw HTML and only these links. */
export function safeMarkdown(markdownIt, allowedLinks) {
  const markdown = markdownIt({ html: false, linkify: true, breaks: true }).disable("image");
  // Whole URLs, because even our own host may redirect to another. Any other link stays text.
  markdown.validateLink = (url) => allowedLinks.includes(url);
  // An empty link, [text](), gets no validation.
  markdown.renderer.rules.link_open = (tokens, index) => {
    const url = tokens[index].attrGet("href");
    if (!allowedLinks.includes(url)) return "<a>";
    return `<a href="${markdown.utils.escapeHtml(url)}" target="_blank" rel="noreferrer">`;
  };
  // A wide table scrolls, by keyboard too.
  markdown.renderer.rules.table_open = () => '<table tabindex="0">';
  // The policy forbids the inline style that would align a column.
  for (const cell of ["th", "td"]) {
    markdown.renderer.rules[`${cell}_open`] = (tokens, index) =>
      `<${cell} class="${tokens[index].attrGet("style")?.replace("text-align:", "") ?? "left"}">`;
  }
  return (text) => markdown.render(text);
}
