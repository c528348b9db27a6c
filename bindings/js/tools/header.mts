// Writes TypeScript for crumple.h: the signature of each function, and a class for each array of structs.

interface Field {
  name: string;
  type: string;
  help: string;
  /** In words of four bytes, as a 32-bit module lays it out. */
  offset: number;
}

interface Struct {
  help: string;
  fields: Field[];
  words: number;
}

/** How many floats each has. */
const VECTORS: Record<string, number> = {
  CrumpleVec2: 2,
  CrumpleVec3: 3,
  CrumpleQuat: 4,
  CrumpleColor: 4,
  CrumpleBounds: 6,
  CrumpleAffine: 12,
};
const WIDE = /^(u?int64_t|Crumple(World|Entity|Snapshot|Prefab|Model|Body|HostId))$/;

/** For each struct, the name of its class. Those that a game fills have setters. */
const GIVEN = { Input: "Inputs", Ray: "Rays", ShapeQuery: "ShapeQueries" };
const READ = {
  Pose: "Poses",
  Motion: "Motions",
  Telemetry: "Telemetry",
  Wheel: "Wheels",
  Damage: "Damage",
  Event: "Events",
  Contact: "Contacts",
  Hit: "Hits",
  Overlap: "Overlaps",
  Drawable: "Drawables",
};
const INNER_GIVEN = { WorldOptions: "WorldOptions", Filter: "Filters", DrawOptions: "DrawOptions" };
const INNER_READ = { MeshUpdate: "MeshUpdates", Mesh: "Meshes", Material: "Materials", Texture: "Textures" };

const ENUMS: Record<string, string> = {
  SURFACE: "Surface",
  EVENT: "EventKind",
  SHAPE: "QueryShape",
  ALPHA: "AlphaMode",
  TEXTURE: "TextureUse",
  WRAP: "Wrap",
};
/** The package leaves the bending to the module. */
const LEFT_OUT = /^(size|reserved|nodes?_.*|bent_mesh.*)$/;

const pascal = (name: string) => name.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
const camel = (name: string) => name[0] + pascal(name).slice(1);
const words = (comment: string) =>
  comment
    .replace(/\s*\/\/\/<?\s*/g, " ")
    .replace(/(:)? ?(a|A) CRUMPLE_\w+ constant( for each coordinate)?\.?/, (_, colon) => (colon ? "." : ""))
    .replace(/CRUMPLE_SURFACE_ constant/, "surface")
    .trim();

function readStruct(header: string, name: string): Struct {
  const found = new RegExp(`((?:///.*\\n)*)typedef struct Crumple${name} \\{([^}]*)\\}`).exec(header);
  if (!found) {
    throw new Error(`crumple.h has no struct Crumple${name}`);
  }
  const fields: Field[] = [];
  let offset = 0;
  let alignment = 1;
  for (const [, type, names, help = ""] of found[2].matchAll(/^ +((?:const )?\w+\*?) ([\w, ]+); *(\/\/\/<.*)?$/gm)) {
    for (const field of names.split(", ")) {
      if (type === "CrumplePose") {
        fields.push(...readStruct(header, "Pose").fields.map((each) => ({ ...each, offset: offset + each.offset })));
        offset += 7;
        continue;
      }
      if (WIDE.test(type)) {
        offset += offset % 2;
        alignment = 2;
      }
      fields.push({ name: field, type, help, offset });
      offset += VECTORS[type] ?? (WIDE.test(type) ? 2 : 1);
    }
  }
  return { help: words(found[1]), fields, words: offset + (offset % alignment) };
}

function enumOf({ name, type, help }: Field): string | undefined {
  const prefix = name.includes("surface") ? "SURFACE" : /CRUMPLE_([A-Z]+)_ constant/.exec(help)?.[1];
  return type === "int32_t" && prefix ? ENUMS[prefix] : undefined;
}

const isFlag = ({ type, help }: Field) => type === "uint32_t" && /^\/\/\/< (Whether|True)/.test(help);

function getter(field: Field, at: string): string {
  const name = camel(field.name);
  const listed = enumOf(field);
  if (field.type in VECTORS) {
    return `${name}<T extends Numbers = number[]>(i: number, into?: T): T { return this.vector(${at}, ${VECTORS[field.type]}, into); }`;
  }
  const [type, value] =
    field.type === "CrumpleEntity"
      ? ["Entity", `this.entityAt(${at})`]
      : WIDE.test(field.type)
        ? ["number", `this.wideAt(${at})`]
        : field.type === "float"
          ? ["number", `this.floats[${at}]`]
          : listed
            ? [listed, `${listed}[this.ints[${at}]]`]
            : isFlag(field)
              ? ["boolean", `this.ints[${at}] !== 0`]
              : ["number", `this.ints[${at}]`];
  return `${name}(i: number): ${type} { return ${value}; }`;
}

function setter(field: Field, at: string): string {
  const name = `set${pascal(field.name)}`;
  const listed = enumOf(field);
  if (field.type in VECTORS) {
    const axes = [..."xyzw"].slice(0, VECTORS[field.type]);
    const stores = axes.map((axis, k) => `this.floats[at${k ? ` + ${k}` : ""}] = ${axis};`);
    return `${name}(i: number, ${axes.join(": number, ")}: number): void { const at = ${at}; ${stores.join(" ")} }`;
  }
  const [type, store] =
    field.type === "float"
      ? ["number", `this.floats[${at}] = value`]
      : listed
        ? [listed, `this.ints[${at}] = ${listed}.indexOf(value)`]
        : isFlag(field)
          ? ["boolean", `this.ints[${at}] = Number(value)`]
          : ["number", `this.ints[${at}] = value`];
  return `${name}(i: number, value: ${type}): void { ${store}; }`;
}

function writeClass(header: string, struct: string, name: string, isGiven: boolean): string {
  const { help, fields, words: stride } = readStruct(header, struct);
  const shown = fields.filter((field) => !LEFT_OUT.test(field.name));
  const rotation = fields.find((field) => field.type === "CrumpleQuat");
  const layout = [stride, fields[0].name === "size", "length", ...(isGiven && rotation ? [rotation.offset + 3] : [])];
  const methods = shown.flatMap((field) => [
    ...(words(field.help) ? [`/** ${words(field.help)} */`] : []),
    getter(field, `this.at(i) + ${field.offset}`),
    ...(isGiven ? [setter(field, `this.at(i) + ${field.offset}`)] : []),
  ]);
  return `/** Each record: ${help} */
export class ${name} extends Records {
  /** Where each field starts within a record. */
  static readonly offsets = { ${shown.map((field) => `${camel(field.name)}: ${field.offset}`).join(", ")} } as const;
  constructor(length = 0) { super(${layout.join(", ")}); }
  ${methods.join("\n  ")}
}
`;
}

function writeEnum(header: string, prefix: string): string {
  const names = [...header.matchAll(new RegExp(`CRUMPLE_${prefix}_(\\w+) = \\d`, "g"))].map(([, name]) =>
    name.toLowerCase(),
  );
  const name = ENUMS[prefix];
  return `export const ${name} = ["${names.join('", "')}"] as const;\nexport type ${name} = (typeof ${name})[number];\n`;
}

const classes = (header: string, given: object, read: object) =>
  [given, read].flatMap((table) =>
    Object.entries(table).map(([struct, name]) => writeClass(header, struct, name as string, table === given)),
  );

/** The arrays that a game fills and reads. */
export function writeRecords(header: string): string {
  return [
    'import { Records, type Entity, type Numbers } from "../records.ts";\n',
    ...Object.keys(ENUMS).map((prefix) => writeEnum(header, prefix)),
    ...classes(header, GIVEN, READ),
  ].join("\n");
}

/** What only the package itself uses. */
export function writeCalls(header: string): string {
  const calls = [...header.matchAll(/^(?:CrumpleStatus|const char\*) (crumple_\w+)\(([^)]*)\);/gm)].map(
    ([, name, list]) => {
      const parameters = list
        .split(/,\s*/)
        .filter((each) => each !== "void")
        .flatMap((each) => {
          const [, type, parameter] = /^(.*) (\w+)$/.exec(each)!;
          return WIDE.test(type) ? [parameter, `${parameter}_high`] : [parameter];
        });
      return `  _${name}(this: void${parameters.map((each) => `, ${each}: number`).join("")}): number;`;
    },
  );
  return [
    'import { Records, type Numbers } from "../records.ts";\nimport { AlphaMode, TextureUse, Wrap } from "./records.ts";\n',
    `export interface Calls {\n${calls.join("\n")}\n}\n`,
    ...classes(header, INNER_GIVEN, INNER_READ),
  ].join("\n");
}

/** The names of the statuses. */
export function writeErrorCodes(header: string): string {
  const codes = [...header.matchAll(/CRUMPLE_(E_\w+) = \d/g)].map(([, code]) => `\n  | "${code}"`);
  return `/** Why a call was refused. */\nexport type ErrorCode =${codes.join("")};\n`;
}
