import { render, type VNode } from "preact";

/** The JSON blocks that the page was written with, in order. */
export function pageData<Parts extends unknown[]>(): Parts {
  const blocks = document.querySelectorAll('script[type="application/json"]');
  return [...blocks].map((block) => JSON.parse(block.textContent)) as Parts;
}

export function mount(page: VNode): void {
  render(page, document.getElementById("page") as HTMLElement);
}
