import js from "@eslint/js";
import globals from "globals";

const STATIC = "companion/ui/web/static";
// These have no types. Every other file is linted and type-checked.
const UNTYPED = "answers,app,art,dom,frame,gm,host,join,link,panels,player,prompts,state,timer";

const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (context.sourceCode.lines[0] === "// @ts-check") return;
      context.report({ node, message: 'Begin the file with "// @ts-check", so that tsc checks it.' });
    },
  }),
};

export default [
  { ignores: [".*/", "build/", `${STATIC}/{${UNTYPED}}.js`] },
  js.configs.recommended,
  {
    files: [`${STATIC}/*.js`],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { pages: { rules: { "type-checked": typeChecked } } },
    rules: {
      "pages/type-checked": "error",
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
