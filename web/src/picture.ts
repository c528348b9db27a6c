import { WorldView } from "crumple/three";
import {
  DirectionalLight,
  FogExp2,
  Matrix4,
  NeutralToneMapping,
  Quaternion,
  Scene,
  Vector3,
  WebGLRenderer,
} from "three";

import { FollowCamera } from "./camera.ts";
import type { Game } from "./game.ts";
import { Marks, Shades } from "./marks.ts";
import { dressMaterial, Scenery } from "./scenery.ts";
import { HAZE, makeSky, makeSurroundings, TO_SUN } from "./sky.ts";

const SHADOW_PIXELS = 2048;
/** More would cost a phone its frame rate, for detail that nobody sees. */
const MOST_PIXELS = 2560 * 1440;
const FROM_SUN_SPACE = new Quaternion().setFromRotationMatrix(
  new Matrix4().lookAt(TO_SUN, new Vector3(), new Vector3(0, 1, 0)),
);
const TO_SUN_SPACE = FROM_SUN_SPACE.clone().invert();

export class Picture {
  readonly #renderer: WebGLRenderer;
  readonly #camera: FollowCamera;
  readonly #scene = new Scene();
  readonly #sun = new DirectionalLight(0xffe8cc, 4);
  readonly #scenery = new Scenery();
  readonly #marks = new Marks();
  readonly #shades = new Shades();
  #view?: WorldView;
  /** All that the last picture depended on. */
  #drawn = "";

  constructor(context: WebGL2RenderingContext) {
    const canvas = context.canvas as HTMLCanvasElement;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#camera = new FollowCamera(canvas);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.#sun.shadow.radius = 2;
    this.#sun.shadow.normalBias = 0.03;
    this.#sun.shadow.bias = -0.0002;
    this.#scene.fog = new FogExp2(HAZE, 0.0018);
    this.#scene.environment = makeSurroundings(this.#renderer);
    this.#scene.add(makeSky(), this.#sun, this.#sun.target, this.#scenery, this.#marks, this.#shades);
    canvas.addEventListener("webglcontextrestored", () => {
      this.#scene.environment = makeSurroundings(this.#renderer);
      this.#drawn = "";
    });
  }

  begin(game: Game): void {
    // One view serves every level, so that their shaders stay compiled.
    this.#view ??= new WorldView(game.world, { material: dressMaterial });
    this.#view.world = game.world;
    this.#scene.add(this.#view);
    this.#scenery.show(game.level);
    this.#shades.begin(game.world);
    this.#camera.begin(game);
    const reach = game.level.kind === "crash" ? 10 : 30;
    Object.assign(this.#sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 1,
      far: 160,
    });
    this.#sun.shadow.camera.updateProjectionMatrix();
    this.#drawn = "";
  }

  /** A world that stands still is not drawn again until something has changed. */
  draw(game: Game, seconds: number): void {
    const { clientWidth, clientHeight, width } = this.#renderer.domElement;
    const ratio = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    // The car stands above the middle, clear of the controls.
    this.#camera.setViewOffset(
      clientWidth,
      clientHeight,
      0,
      (clientWidth < clientHeight ? 0.09 : 0.04) * clientHeight,
      clientWidth,
      clientHeight,
    );
    this.#camera.follow(game, seconds);
    const state = game.paused
      ? [game.world.hash(), clientWidth, clientHeight, ratio, ...this.#camera.position].join()
      : "";
    if (state !== "" && state === this.#drawn) {
      return;
    }
    this.#drawn = state;
    if (
      width !== Math.floor(clientWidth * ratio) ||
      this.#renderer.domElement.height !== Math.floor(clientHeight * ratio)
    ) {
      this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
    }
    this.#view!.maxVertices = game.paused ? 0 : 150_000;
    this.#view!.update(game.lag);
    this.#shades.update(game.world, game.lag);
    this.#marks.update(game.time, this.#camera);
    this.#aimSun();
    this.#renderer.render(this.#scene, this.#camera);
  }

  /** At what lies ahead of the camera, and by whole pixels of the shadow map, so that edges do not crawl. */
  #aimSun(): void {
    const { right } = this.#sun.shadow.camera;
    const pixel = (2 * right) / SHADOW_PIXELS;
    const aim = this.#camera
      .getWorldDirection(this.#sun.target.position)
      .setY(0)
      .multiplyScalar(0.45 * right)
      .add(this.#camera.target);
    aim.applyQuaternion(TO_SUN_SPACE).divideScalar(pixel).round().multiplyScalar(pixel).applyQuaternion(FROM_SUN_SPACE);
    this.#sun.position.copy(aim).addScaledVector(TO_SUN, 80);
  }
}
