export function writePage(..._args: unknown[]): void {}
