import { setTimeout as delay } from "node:timers/promises";

const LOOK_MS = 10;
const LOOKS = 200;

/**
 * Whether something that is on its way, such as bytes on loopback, comes to pass. It waits about two
 * seconds. A look counts once however long it takes, so a busy machine gets longer.
 */
export async function happensSoon(hasHappened: () => boolean | Promise<boolean>): Promise<boolean> {
  for (let look = 0; look < LOOKS; look++) {
    if (await hasHappened()) return true;
    await delay(LOOK_MS);
  }
  return hasHappened();
}
