interface ChannelHandle {
  bytesRead: number;
  onread(...args: unknown[]): void;
}

/** The pipe under a child process's channel, at either end. Node keeps it under a private symbol. */
export function channelHandleOf(end: object): ChannelHandle | undefined {
  const key = Object.getOwnPropertySymbols(end).find(
    ({ description }) => description === "kChannelHandle",
  );
  return key && Reflect.get(end, key);
}
