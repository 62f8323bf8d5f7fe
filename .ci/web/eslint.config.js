import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
        (property) => ({ property, message: "Users' text must stay text." }))],
    },
  },
  { files: ["tests/**/*.js", "bindings/js/src/node*.js"], languageOptions: { globals: globals.node } },
];
