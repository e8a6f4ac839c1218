// What the build puts before worker.js and offline.js.

declare const wasm_bindgen: {
  initSync(given: { module: WebAssembly.Module }): unknown;
  reply(request: string): string | undefined;
  hand_over(): void;
  take_over(document: Uint8Array): void;
};

declare const SITE: { version: string; first: string[]; later: string[] };
