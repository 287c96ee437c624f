import { streamingLab } from "../../course/labs/streaming.ts";
import { DeskSite, fileOf, learnByDesk, type World, whileListening } from "../../toolbox/index.ts";

export const SERVER_FILE = fileOf(streamingLab, "createDeskServer");
export const DESK_FILE = fileOf(streamingLab, "handleSupportMessage");

export async function withSite(
  world: World,
  use: (site: DeskSite) => Promise<void>,
): Promise<void> {
  const createDeskServer = await world.load(streamingLab, "createDeskServer");
  learnByDesk(world, streamingLab);
  const site = new DeskSite(world, { server: SERVER_FILE, desk: DESK_FILE });
  site.desk = site.adopt("createDeskServer", await createDeskServer(site.services()));
  await whileListening(site.desk.server, (origin) => use(Object.assign(site, { origin })));
}
