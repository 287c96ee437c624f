import { App } from "../app/app.tsx";
import { connect } from "../app/connection.ts";
import { restoreTheme } from "../app/top-bar.tsx";
import { guardDrafts } from "../editor/buffers.ts";
import { mount } from "./mount.ts";

restoreTheme();
guardDrafts();
connect();
mount(<App />);
