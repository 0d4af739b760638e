import { svelte } from "@sveltejs/vite-plugin-svelte";
import license from "rollup-plugin-license";
import { defineConfig, type UserConfig } from "vite";

const PAGE = "../src/fairfight/_studio/page";

/** One script with no library in it, which reports and notebooks carry inline. */
const player: UserConfig = {
  build: {
    lib: { entry: "src/player/inline.ts", formats: ["iife"], name: "replay", fileName: () => "player.js" },
    outDir: "../reports/replay",
    emptyOutDir: false,
  },
  esbuild: { charset: "ascii" },
};

const studio: UserConfig = {
  base: "./",
  plugins: [svelte(), license({ thirdParty: { output: `${PAGE}/licences.txt` } })],
  build: {
    outDir: PAGE,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rollupOptions: {
      output: { entryFileNames: "studio.js", chunkFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
};

export default defineConfig(({ mode }) => ({ logLevel: "warn", ...(mode === "player" ? player : studio) }));
