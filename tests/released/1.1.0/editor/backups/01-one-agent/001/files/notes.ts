export const note = "café";
