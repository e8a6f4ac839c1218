import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**", "web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/page/{worker,offline,unpack}.js"],
    languageOptions: { globals: { ...globals.worker, SITE: "readonly", wasm_bindgen: "readonly" } },
  },
  // A test also holds functions that run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
