import { App } from "../app/app.tsx";
import { restoreTheme } from "../app/top-bar.tsx";
import { guardDrafts } from "../editor/buffers.ts";
import { connect } from "../shell/connection.ts";
import { ignoreSecondClicks } from "../shell/double-clicks.ts";
import { mount } from "../shell/mount.ts";

restoreTheme();
guardDrafts();
ignoreSecondClicks();
connect();
mount(<App />);
