import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
    js.configs.recommended,
    ...typescript.configs.strictTypeChecked.map((config) => ({
        ...config,
        files: ["src/**/*.ts"],
    })),
    {
        files: ["src/**/*.ts"],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "@typescript-eslint/explicit-module-boundary-types": "error",
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            // Names from files must stay text.
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                })),
            ],
        },
    },
    // Tests run in Node, and send functions into the page.
    { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
