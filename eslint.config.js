import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", ".uv"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, gettext: "readonly", ngettext: "readonly" } },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error", "no-implied-eval": "error" },
  },
];
