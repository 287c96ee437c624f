// A `require` of this package would compile in a second, CommonJS copy, with no default export.
export { default } from "markdown-it";
