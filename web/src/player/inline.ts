/** Starts every replay on the page that has not been started. A notebook runs this once for each cell. */

import { Player } from "./player";

for (const host of document.querySelectorAll<HTMLElement>(".fairfight-replay")) {
  const data = host.querySelector("script")?.textContent;
  if (data && !host.shadowRoot) new Player(host).load(JSON.parse(data));
}
