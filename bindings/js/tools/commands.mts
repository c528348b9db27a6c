// Writes TypeScript for the catalogue of commands, from their JSON Schemas.

export interface Schema {
  type?: string | string[];
  enum?: string[];
  const?: unknown;
  anyOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  maxProperties?: number;
  description?: string;
  default?: unknown;
  "x-unit"?: string;
}

export interface Command {
  name: string;
  help: string;
  params: Schema;
  result: Schema;
}

const pascal = (name: string) => name.replace(/(?:^|[_.])(.)/g, (_, first: string) => first.toUpperCase());

function comment({ description, "x-unit": unit, default: usual }: Schema): string {
  const shown = JSON.stringify(usual ?? "");
  const hasDefault = !['""', "[]"].includes(shown) && shown.length < 40;
  return [description, unit && `In ${unit}.`, hasDefault && `@default ${shown}`].filter(Boolean).join(" ");
}

/** Gives each shape of object one name, that of the first field that has it. */
class Writer {
  readonly declarations: string[] = [];
  readonly #names = new Map<string, string>();
  readonly #taken = new Set(["Entity", "Vector", "Commands", "Scene"]);

  type(schema: Schema, name: string, owner: string, isResult: boolean): string {
    if (schema.$ref) {
      return schema.$ref.replace("#/$defs/", "");
    }
    if (schema.const !== undefined) {
      return JSON.stringify(schema.const);
    }
    if (schema.anyOf) {
      return schema.anyOf.map((each) => this.type(each, name, owner, isResult)).join(" | ");
    }
    const types = [schema.type ?? "unknown"].flat();
    if (types.includes("string") && types.includes("integer")) {
      return isResult ? "string | null" : "string | Entity | null";
    }
    return types.map((type) => this.#plain(type, schema, name, owner, isResult)).join(" | ");
  }

  define(definitions: Record<string, Schema> = {}): void {
    for (const [name, { properties = {} }] of Object.entries(definitions)) {
      if (!this.#taken.has(name)) {
        this.#taken.add(name);
        const choices = Object.entries(properties).map(
          ([tag, schema]) => `\n  | { ${tag}: ${this.type(schema, tag + name, "", false)} }`,
        );
        this.declarations.push(`export type ${name} =${choices.join("")};\n`);
      }
    }
  }

  #plain(type: string, schema: Schema, name: string, owner: string, isResult: boolean): string {
    if (schema.enum) {
      const union = schema.enum.map((each) => `"${each}"`).join(" | ");
      return schema.enum.length < 10
        ? union
        : this.#named(union, `${name}Name`, owner, (own) => `export type ${own} = ${union};\n`);
    }
    if (type === "array" && schema.maxItems) {
      return isResult ? `[${Array(schema.maxItems).fill("number").join(", ")}]` : "Vector";
    }
    if (type === "array") {
      const item = this.type(schema.items!, name.replace(/s$/, ""), owner, isResult);
      const items = item.includes(" | ") ? `(${item})[]` : `${item}[]`;
      return isResult ? items : item === "number" ? "ArrayLike<number>" : `readonly ${items}`;
    }
    return type === "object" ? this.#object(schema, name, owner, isResult) : type.replace("integer", "number");
  }

  #object({ properties, required }: Schema, name: string, owner: string, isResult: boolean): string {
    if (!properties || Object.keys(properties).length === 0) {
      return `Record<string, ${properties ? "never" : "unknown"}>`;
    }
    const rows = Object.entries(properties).map(([key, schema]) => {
      // A result leaves out what is unset.
      const type = this.type(schema, pascal(key), name, isResult);
      const isOptional = isResult ? [schema.type].flat().at(-1) === "null" || schema.anyOf : !required?.includes(key);
      return { help: comment(schema), row: `${key}${isOptional ? "?" : ""}: ${type};` };
    });
    const body = rows.map(({ help, row }) => `  /** ${help} */\n  ${row}\n`).join("");
    return this.#named(
      body.replace(/ @default .*/g, ""),
      name,
      owner,
      (own) => `export interface ${own} {\n${body}}\n`,
    );
  }

  #named(shape: string, name: string, owner: string, declare: (name: string) => string): string {
    let own = this.#names.get(shape);
    if (!own) {
      own = this.#taken.has(name) ? owner + name : name;
      for (let number = 2; this.#taken.has(own); ++number) {
        own = `${owner}${name}${number}`;
      }
      this.#taken.add(own);
      this.#names.set(shape, own);
      this.declarations.push(declare(own));
    }
    return own;
  }
}

export function writeCommands(commands: Command[], scene: Schema): string {
  const writer = new Writer();
  const stem = (name: string) => pascal(name.replace("space3d.", ""));
  // Parameters come first, so that the components get the short names.
  const params = commands.map(({ name, params }) => {
    writer.define(params.$defs);
    return writer.type(params, `${stem(name)}Params`, "", false);
  });
  const rows = commands.map(
    ({ name, help, result }, i) =>
      `  /** ${help} */\n  "${name}": { params: ${params[i]}; result: ${writer.type(result, `${stem(name)}Result`, "", true)} };\n`,
  );
  const settings = Object.entries(scene.properties!).filter(([key]) => key !== "entities" && key !== "$schema");
  const sceneSettings = writer.type({ ...scene, properties: Object.fromEntries(settings) }, "SceneHeader", "", false);
  const labels = Object.entries(scene.$defs!.Entity.properties!).filter(([key]) => key !== "components");
  const sceneEntity = writer.type({ type: "object", properties: Object.fromEntries(labels) }, "SceneEntity", "", false);
  return [
    'import type { Entity } from "../records.ts";\n',
    "/** A vector, a quaternion or a colour, as an array or a typed array. */\nexport type Vector = ArrayLike<number>;\n",
    `/** The parameters and the result of each command. */\nexport interface Commands {\n${rows.join("")}}\n`,
    `/** What a scene file holds. */\nexport interface Scene extends ${sceneSettings} {\n  entities: Record<string, ${sceneEntity} & { components?: Components }>;\n}\n`,
    ...writer.declarations,
  ].join("\n");
}
