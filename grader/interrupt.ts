let controller: AbortController | undefined;

/**
 * Aborts on Ctrl-C, a kill or a closed terminal. Once a command has asked for it, those no longer
 * end the process by themselves: the command must stop its work and clean up. A second one does.
 */
export function interruptSignal(): AbortSignal {
  if (!controller) {
    const own = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      // A first run has loaded the SDK to build it, and its handler would exit before the clean-up.
      process.removeAllListeners(signal).once(signal, () => own.abort());
    }
    controller = own;
  }
  return controller.signal;
}

export function wasInterrupted(): boolean {
  return controller?.signal.aborted ?? false;
}
