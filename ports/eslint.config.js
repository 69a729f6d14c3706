import js from "@eslint/js";
import globals from "globals";

// Run from the top folder. Tests hand functions to the page, so they see both sets of globals.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["host/web/page/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["ports/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
