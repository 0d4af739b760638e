import fraunces from "@fontsource-variable/fraunces/files/fraunces-latin-wght-normal.woff2?url";
import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { mount } from "svelte";
import "../player/board.css";
import App from "./App.svelte";
import "./style.css";

for (const [family, file] of Object.entries({ Inter: inter, Fraunces: fraunces })) {
  document.fonts.add(new FontFace(family, `url("${file}")`, { weight: "100 900", display: "swap" }));
}
mount(App, { target: document.body });
