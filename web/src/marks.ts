// Sparks, smoke, skid marks, and the shade under each car.
import type { Entity, World } from "crumple";
import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type ShaderMaterialParameters,
} from "three";

import type { FollowCamera } from "./camera.ts";
import { MARK_STRIDE, marksAt } from "./stage.ts";

const DECAL: ShaderMaterialParameters = {
  transparent: true,
  depthWrite: false,
  side: DoubleSide,
  forceSinglePass: true,
  polygonOffset: true,
  polygonOffsetFactor: -1,
  polygonOffsetUnits: -2,
};

export class Marks extends Mesh {
  #buffer = new InterleavedBuffer(new Float32Array(), MARK_STRIDE);

  constructor() {
    super(
      new BufferGeometry(),
      new ShaderMaterial({
        ...DECAL,
        vertexShader: `attribute vec2 outward; attribute vec4 tint; varying vec2 vOutward; varying vec4 vTint;
        void main() { vOutward = outward; vTint = tint; gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0); }`,
        fragmentShader: `varying vec2 vOutward; varying vec4 vTint;
        void main() {
          float inside = max(1.0 - dot(vOutward, vOutward), 0.0);
          gl_FragColor = linearToOutputTexel(vec4(vTint.rgb, vTint.a * inside * inside));
        }`,
      }),
    );
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  update(time: number, camera: FollowCamera): void {
    const corners = marksAt(time, [...camera.position, ...camera.target]);
    if (corners.length > this.#buffer.array.length) {
      const buffer = (this.#buffer = new InterleavedBuffer(new Float32Array(2 * corners.length), MARK_STRIDE).setUsage(
        DynamicDrawUsage,
      ));
      this.geometry.dispose();
      this.geometry = new BufferGeometry()
        .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
        .setAttribute("outward", new InterleavedBufferAttribute(buffer, 2, 3))
        .setAttribute("tint", new InterleavedBufferAttribute(buffer, 4, 5));
    }
    this.visible = corners.length > 0;
    this.#buffer.set(corners, 0);
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, corners.length);
    this.#buffer.needsUpdate = true;
    this.geometry.setDrawRange(0, corners.length / MARK_STRIDE);
  }
}

/** A shadow map keeps off only the sun. These stand for the sky that a car hides from the ground. */
export class Shades extends Group {
  #cars: Entity[] = [];
  readonly #square = new PlaneGeometry().rotateX(-Math.PI / 2);
  readonly #material = new ShaderMaterial({
    ...DECAL,
    vertexShader:
      "varying vec2 vUv; void main() { vUv = uv; gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }",
    fragmentShader: `varying vec2 vUv;
      void main() {
        vec2 inside = smoothstep(vec2(0.0), vec2(0.6, 0.35), 1.0 - abs(2.0 * vUv - 1.0));
        gl_FragColor = vec4(0.0, 0.0, 0.0, 0.72 * inside.x * inside.y);
      }`,
  });

  begin(world: World): void {
    this.#cars = world.entities().filter((entity) => world.command("space3d.get", { entity }).components.Vehicle);
    this.clear();
    for (const car of this.#cars) {
      const wheels = world.wheels([car]);
      const [first, last] = [wheels.localCenter(0), wheels.localCenter(wheels.length - 1)];
      const shade = new Mesh(this.#square, this.#material);
      shade.scale.set(Math.abs(first[0] - last[0]) + 1.1, 1, Math.abs(first[2] - last[2]) + 2.3);
      shade.renderOrder = -1;
      this.add(shade);
    }
  }

  update(world: World, lag: number): void {
    const cars = world.telemetry(this.#cars);
    const poses = world.poses(this.#cars, lag);
    this.children.forEach((shade, i) => {
      shade.position.fromArray(poses.floats, i * poses.stride);
      const [x, , z] = poses.rotation(i);
      shade.visible = shade.position.y > -0.3 && shade.position.y < 1.6 && x * x + z * z < 0.03;
      shade.position.y = 0.008;
      shade.rotation.y = cars.heading(i);
    });
  }
}
