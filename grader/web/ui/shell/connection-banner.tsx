import type { VNode } from "preact";
import { Icon } from "../design/icon.tsx";
import { link, obstacle } from "./connection.ts";
import { setup } from "./setup.ts";

export function ConnectionBanner(): VNode {
  return (
    <div role="alert">
      {link.value === "lost" && (
        <p class="banner" data-tone="fair">
          <Icon name={obstacle.value ? "alert" : "busy"} />
          {obstacle.value ? (
            <span>This page cannot connect. {obstacle.value}</span>
          ) : (
            <span>
              The connection is lost. Your text is kept. If the server has stopped, run{" "}
              <code>{setup.restartCommand}</code>, and this page will join it again.
            </span>
          )}
        </p>
      )}
    </div>
  );
}
