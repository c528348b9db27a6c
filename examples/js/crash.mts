// Drives a car into a wall, and does it again from a snapshot. Run it with: node crash.mts
import { init, Inputs, Prefab, World } from "crumple";

await init();
const world = new World();
world.spawn("Road", {
  Transform3D: { position: [0, -0.5, 0] },
  Body: { kind: "Fixed", shape: { Box: { half_extents: [100, 0.5, 100] } } },
});
world.spawn("Wall", {
  Transform3D: { position: [0, 1, 40] },
  Body: { kind: "Fixed", shape: { Box: { half_extents: [4, 1, 0.5] } } },
});
const cars = [world.instantiate(new Prefab("builtin:car_body"), "Car")];

const inputs = new Inputs(cars.length);
inputs.setThrottle(0, 1);
world.setInputs(cars, inputs);
const start = world.save();

for (let frame = 0; frame < 360; ++frame) {
  const events = world.step();
  for (let i = 0; i < events.length; ++i) {
    if (events.kind(i) === "vehicle_impact") {
      console.log(`dented by ${events.depth(i).toFixed(2)} m`);
    }
  }
}
const { body, parts_detached } = world.command("space3d.damage.state", { entity: "Car" });
console.log(`health ${body.toFixed(2)}, parts lost: ${parts_detached}`);

const hash = world.hash();
world.restore(start);
world.step(360);
console.log(`the same again: ${world.hash() === hash}`);
