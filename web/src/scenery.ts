// What only the eye meets: the grain of the ground, its markings, and the stands around the derby.
import {
  BoxGeometry,
  Color,
  Group,
  InstancedMesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshStandardMaterial,
  Object3D,
  type Material,
  type WebGLProgramParametersWithUniforms,
} from "three";

import type { Level } from "./game.ts";
import { NOISE } from "./noise.ts";

const KINDS = ["playground", "derby", "crash"];
const shownLevel = { value: 0 };

const GRAIN = /* glsl */ `
vec3 facing = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))));
bool isLevel = facing.y > 0.7;
vec2 spot = isLevel ? vPlace.xz : facing.x > facing.z ? vPlace.zy : vPlace.xy;
float pixel = length(fwidth(spot)), radius = length(vPlace.xz);
float blotch = noise(spot * 0.13) * 0.55 + noise(spot * 0.9) * 0.3 + noise(spot * 4.0) * 0.15;
float grit = mix(noise(spot * 45.0), 0.5, saturate(pixel * 22.0));
vec3 yellow = vec3(0.85, 0.52, 0.02), white = vec3(0.72), color = diffuseColor.rgb;
#define LINE(away, width) (saturate((width - abs(away)) / pixel + 0.5) * saturate(4.0 * width / pixel))
#define EVERY(place, step) (mod(place + step / 2.0, step) - step / 2.0)
if (level > 0 && isLevel && vPlace.y < 0.01) {
  color = vec3(0.105, 0.102, 0.1);
  if (level == 1) {
    float tracks = noise(vec2(radius * 2.5 + 6.0 * noise(spot * 0.07), 0.5)) * noise(spot * 0.11 + 7.0);
    color = mix(color, vec3(0.22, 0.165, 0.11), smoothstep(0.45, 0.9, blotch + 0.45 * smoothstep(36.0, 45.0, radius)));
    color *= 1.0 - 0.6 * smoothstep(0.3, 0.7, tracks);
    color = mix(color, white, 0.8 * (LINE(radius - 22.0, 0.1) + LINE(radius - 6.0, 0.1)));
    color = mix(color, yellow, 0.8 * LINE(radius - 2.0, 2.0) * (spot.x * spot.y > 0.0 ? 1.0 : 0.0));
  } else {
    color = mix(vec3(0.22, 0.215, 0.2) * (0.9 + 0.2 * cellNoise(floor(spot / 4.0))), color,
                max(LINE(EVERY(spot.x, 4.0), 0.015), LINE(EVERY(spot.y, 4.0), 0.015)));
    color = mix(color, yellow, LINE(abs(spot.x) - 2.3, 0.06));
    color = mix(color, white, LINE(abs(spot.x) - 1.95, 0.2) * LINE(EVERY(spot.y, 1.0), 0.025));
  }
  color = mix(color, vec3(0.09, 0.14, 0.04), smoothstep(0.0, 1.0, radius - (level == 1 ? 47.0 : 90.0)));
} else if (level == 1 && radius > 43.0) {
  color = fract(atan(vPlace.x, vPlace.z) * 24.0 / PI2 + 0.25) < 0.5 ? vec3(0.55, 0.03, 0.02) : white;
  color = vPlace.y < 1.1 ? vec3(0.4, 0.39, 0.36) : color;
} else if (level == 2 && !isLevel && color.b > 0.3 && vPlace.y > 1.15 && vPlace.y < 1.5) {
  color = mix(yellow, vec3(0.02), LINE(EVERY(spot.x + spot.y, 0.5), 0.125));
}
diffuseColor.rgb = color * (0.72 + 0.5 * blotch) * (0.8 + 0.4 * grit);
`;

function addGrain(shader: WebGLProgramParametersWithUniforms): void {
  shader.uniforms.level = shownLevel;
  shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
    "#include <begin_vertex>",
    "$&\nvPlace = (modelMatrix * vec4(position, 1.0)).xyz;",
  );
  shader.fragmentShader = `varying vec3 vPlace;\nuniform int level;\n${NOISE}${shader.fragmentShader}`.replace(
    "#include <color_fragment>",
    `$&\n${GRAIN}`,
  );
}

export function dressMaterial(material: Material, use: { scenery: boolean; water: boolean }): void {
  if (use.scenery && !use.water && material instanceof MeshStandardMaterial) {
    material.roughness = 0.88;
    material.onBeforeCompile = addGrain;
  }
}

/** A box on a circle around the origin, facing it. */
interface Block {
  turns: number;
  radius: number;
  height: number;
  size: [number, number, number];
  color: Color;
}

function instanced(blocks: Block[], material: Material): InstancedMesh {
  const mesh = new InstancedMesh(new BoxGeometry(), material, blocks.length);
  const place = new Object3D();
  blocks.forEach(({ turns, radius, height, size, color }, i) => {
    place.position.setFromCylindricalCoords(radius, 2 * Math.PI * turns, height);
    place.rotation.y = 2 * Math.PI * turns;
    place.scale.set(...size);
    place.updateMatrix();
    mesh.setMatrixAt(i, place.matrix);
    mesh.setColorAt(i, color);
  });
  return mesh;
}

function makeStands(): Group {
  const [concrete, steel, skin] = [0x8b8a86, 0x30343b, 0xc9987a].map((hex) => new Color(hex));
  const blocks: Block[] = [];
  const lamps: Block[] = [];
  let seed = 1;
  const chance = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (let section = 0; section < 24; ++section) {
    const turns = section / 24;
    if (section % 3 === 1) {
      blocks.push(
        { turns, radius: 52, height: 7.5, size: [0.35, 15, 0.35], color: steel },
        { turns, radius: 51.7, height: 15, size: [4.6, 2.3, 0.3], color: steel },
      );
      for (let lamp = 0; lamp < 8; ++lamp) {
        lamps.push({
          turns: turns + ((lamp % 4) - 1.5) * 0.0033,
          radius: 51.5,
          height: 14.5 + (lamp >> 2),
          size: [0.8, 0.7, 0.2],
          color: new Color(0xfff6e0),
        });
      }
      continue;
    }
    for (let row = 0; row < 6; ++row) {
      const [radius, top] = [49 + 1.2 * row, 2.2 + 0.7 * row];
      blocks.push({ turns, radius, height: top / 2, size: [0.262 * radius, top, 1.2], color: concrete });
      for (let seat = -7; seat <= 7; ++seat) {
        if (chance() < 0.7) {
          const at = { turns: turns + (seat + 0.5 * chance()) / 24 / 16, radius };
          const tall = 0.6 + 0.35 * chance();
          blocks.push(
            {
              ...at,
              height: top + tall / 2,
              size: [0.44, tall, 0.3],
              color: new Color().setHSL(chance(), 0.6 * chance(), 0.05 + 0.45 * chance()),
            },
            {
              ...at,
              height: top + tall + 0.13,
              size: [0.2, 0.24, 0.2],
              color: skin.clone().multiplyScalar(0.2 + 0.8 * chance()),
            },
          );
        }
      }
    }
  }
  return new Group().add(instanced(blocks, new MeshLambertMaterial()), instanced(lamps, new MeshBasicMaterial()));
}

export class Scenery extends Group {
  readonly #stands = makeStands();

  constructor() {
    super();
    this.add(this.#stands);
  }

  show({ kind }: Level): void {
    shownLevel.value = KINDS.indexOf(kind);
    this.#stands.visible = kind === "derby";
  }
}
