import { MathUtils, PerspectiveCamera, Quaternion, Vector3 } from "three";

import type { Game } from "./game.ts";

/** Follows the player's car from behind, or watches a crash test from its side. Dragging turns it, and the wheel zooms. */
export class FollowCamera extends PerspectiveCamera {
  readonly target = new Vector3();
  /** The centre of mass in the car's frame, whose origin can be anywhere. */
  readonly #middle = new Vector3();
  readonly #car = { position: new Vector3(), rotation: new Quaternion() };
  #heading = 0;
  #turn = 0;
  #pitch = 0;
  #zoom = 1;
  #distance = 1;
  #isDragged = false;

  constructor(canvas: HTMLElement) {
    super(50, 1, 0.3, 2500);
    let last = { pointerId: -1, clientX: 0, clientY: 0 };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
      this.#isDragged = true;
    };
    canvas.onlostpointercapture = () => (this.#isDragged = false);
    canvas.onpointermove = (event) => {
      if (this.#isDragged && event.pointerId === last.pointerId) {
        this.#turn =
          MathUtils.euclideanModulo(this.#turn - 0.007 * (event.clientX - last.clientX) + Math.PI, 2 * Math.PI) -
          Math.PI;
        this.#pitch = MathUtils.clamp(this.#pitch + 0.005 * (event.clientY - last.clientY), 0.02, 1.4);
        last = event;
      }
    };
    canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#zoom = MathUtils.clamp(this.#zoom * Math.exp(0.001 * event.deltaY), 0.5, 5);
      },
      { passive: false },
    );
  }

  begin({ world, player, level }: Game): void {
    const { position, rotation, center_of_mass } = world.command("space3d.get", { entity: player[0] });
    this.#middle
      .set(...center_of_mass)
      .sub(new Vector3(...position))
      .applyQuaternion(new Quaternion(...rotation).invert());
    const wheels = world.wheels(player);
    const wheelbase = Math.abs(wheels.localCenter(0)[2] - wheels.localCenter(wheels.length - 1)[2]);
    this.#distance = 2.9 * Math.max(wheelbase, 2.2);
    this.#heading = level.kind === "crash" ? level.test.bearing : world.telemetry(player).heading(0) + Math.PI;
    this.#turn = 0;
    this.#pitch = level.kind === "crash" ? 0.2 : 0.26;
    this.#zoom = 1;
  }

  follow({ world, player, level, lag, paused, slow }: Game, seconds: number): void {
    const car = world.telemetry(player);
    const isTest = level.kind === "crash";
    if (!isTest && !paused) {
      const behind = MathUtils.euclideanModulo(car.heading(0) - this.#heading, 2 * Math.PI) - Math.PI;
      this.#heading += behind * (1 - Math.exp((slow ? -0.4 : -3) * seconds));
      this.#turn *= this.#isDragged || slow || car.speed(0) < 3 ? 1 : Math.exp(-1.5 * seconds);
    }
    const { floats } = world.poses(player, lag);
    this.target
      .copy(this.#middle)
      .applyQuaternion(this.#car.rotation.fromArray(floats, 3))
      .add(this.#car.position.fromArray(floats));
    this.target.y += isTest ? 0.25 : 0.95;
    // An upright screen gets a wider lens, and stands further back.
    const narrowness = Math.max(1, (isTest ? 1.1 : 0.75) / this.aspect);
    this.fov = Math.min((isTest ? 34 : 48) * narrowness, 66);
    this.position
      .setFromSphericalCoords(
        this.#distance * this.#zoom * narrowness ** 0.3 * (isTest ? 1.1 : 1),
        Math.PI / 2 - this.#pitch,
        this.#heading + this.#turn,
      )
      .add(this.target);
    this.lookAt(this.target);
    this.updateProjectionMatrix();
  }
}
