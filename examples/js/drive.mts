// A car to drive into a wall with the arrow keys, drawn by three.js. Give it to a bundler.
import { init, Inputs, Prefab, World } from "crumple";
import { WorldView } from "crumple/three";
import * as THREE from "three";

await init();
const world = new World();
for (const [position, half_extents] of [
  [
    [0, -0.5, 0],
    [100, 0.5, 100],
  ],
  [
    [0, 1, 40],
    [4, 1, 0.5],
  ],
]) {
  world.spawn("", {
    Transform3D: { position },
    Body: { kind: "Fixed", shape: { Box: { half_extents } } },
    MeshRenderer: { model: "builtin:collider", base_color: [0.3, 0.3, 0.3] },
  });
}
const cars = [world.instantiate(new Prefab("builtin:car_body"))];
const inputs = new Inputs(cars.length);

const keys = new Set<string>();
addEventListener("keydown", ({ code }) => keys.add(code));
addEventListener("keyup", ({ code }) => keys.delete(code));
const axis = (plus: string, minus: string) => Number(keys.has(plus)) - Number(keys.has(minus));

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
const scene = new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x404040, 3));
const [target, offset] = [new THREE.Vector3(), new THREE.Vector3(3, 2, -6)];

const view = new WorldView(world);
scene.add(view);

let before = 0;
let unspent = 0; // In steps.
renderer.setAnimationLoop((now) => {
  unspent += Math.min(now - before, 100) * 0.06;
  before = now;
  for (; unspent >= 1; --unspent) {
    inputs.setThrottle(0, axis("ArrowUp", "ArrowDown"));
    inputs.setSteer(0, axis("ArrowRight", "ArrowLeft"));
    world.setInputs(cars, inputs);
    world.step();
  }
  view.update(1 - unspent);
  target.fromArray(world.poses(cars, 1 - unspent).floats);
  camera.position.addVectors(target, offset);
  camera.lookAt(target);
  renderer.render(scene, camera);
});
document.body.append(renderer.domElement);
