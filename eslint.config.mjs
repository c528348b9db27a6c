import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["build*/", "dist/", "out/", ".toolchain", ".cache/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", curly: "error", "no-restricted-properties": ["error", { property: "innerHTML" }] } },
  {
    files: ["**/*.ts", "**/*.mts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: "tsconfig.json", tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/no-floating-promises": [
        "error",
        { allowForKnownSafeCalls: [{ from: "package", package: "node:test", name: "test" }] },
      ],
    },
  },
);
