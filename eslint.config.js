import js from "@eslint/js";
import { importX } from "eslint-plugin-import-x";
import globals from "globals";

export default [
  { ignores: [".venv", ".uv"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, gettext: "readonly", ngettext: "readonly" } },
    plugins: { "import-x": importX },
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-implied-eval": "error",
      "import-x/no-cycle": "error",
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
