// Joins the page's buttons, the game and its picture.
import { init } from "crumple";

import { Controls, type Action } from "./controls.ts";
import { showDials } from "./dials.ts";
import { drawCurtain, element, giveUp, openCurtain, setText, tell } from "./dom.ts";
import { Game, type Level } from "./game.ts";
import { chooseModel, droppedFiles, listedFiles, type Files } from "./garage.ts";
import { Picture } from "./picture.ts";
import { chooseCar, crashTests } from "./stage.ts";

const ACTIONS: Action[] = ["pause", "slow", "repair", "upright", "restart"];
const levelButtons = [...document.querySelectorAll<HTMLElement>("[data-level]")];

class Page {
  readonly #picture: Picture;
  readonly #controls = new Controls((action) => this.#act(action));
  readonly #tests = crashTests();
  readonly #test = element<HTMLSelectElement>("test");
  readonly #kmh = element<HTMLInputElement>("kmh");
  #game: Game;
  #isBusy = false;
  #before?: number;

  constructor(context: WebGL2RenderingContext) {
    this.#picture = new Picture(context);
    this.#wireLevels();
    this.#wireGarage();
    for (const action of ACTIONS) {
      element(action).onclick = () => this.#act(action);
    }
    element("timeline").oninput = () => this.#game.seek(element<HTMLInputElement>("timeline").valueAsNumber);
    element("message").onclick = () => tell("");
    // After a click the keys drive again. One who tabs through the page keeps their place.
    addEventListener(
      "click",
      ({ target, detail }) => detail > 0 && (target as Element).closest<HTMLElement>("button, input")?.blur(),
    );

    const wanted =
      levelButtons.find((button) => `#${button.dataset.level}` === location.hash)?.dataset.level ?? "derby";
    this.#game = this.#begin(this.#level(wanted));
    requestAnimationFrame(this.#frame);
  }

  readonly #frame = (now: number): void => {
    const seconds = Math.min((now - (this.#before ?? now)) / 1000, 0.1);
    this.#before = now;
    try {
      if (!this.#isBusy) {
        this.#controls.poll();
        this.#game.advance(seconds, this.#controls);
        this.#picture.draw(this.#game, seconds);
        showDials(this.#game);
      }
      requestAnimationFrame(this.#frame);
    } catch (error) {
      giveUp(`Crumple has stopped: ${(error as Error).message}. Reload the page.`);
    }
  };

  #level(kind: string): Level {
    return kind === "crash"
      ? { kind, test: this.#tests[this.#test.selectedIndex], kmh: this.#kmh.valueAsNumber }
      : ({ kind } as Level);
  }

  #begin(level: Level): Game {
    const game = new Game(level);
    this.#picture.begin(game);
    this.#picture.draw(game, 0);
    showDials(game);
    levelButtons.forEach((button) => button.setAttribute("aria-pressed", String(button.dataset.level === level.kind)));
    element("crash").hidden = level.kind !== "crash";
    history.replaceState(null, "", `#${level.kind}`);
    return game;
  }

  /** Opens a level behind the curtain, after `prepare`. If either fails, the game goes on as it was. */
  async #open(level: Level, doing: string, prepare?: () => void | Promise<void>): Promise<void> {
    if (this.#isBusy) {
      return;
    }
    this.#isBusy = true;
    tell("");
    await drawCurtain(doing);
    try {
      await prepare?.();
      const before = this.#game;
      this.#game = this.#begin(level);
      before.dispose();
    } catch (error) {
      tell(`That did not work: ${(error as Error).message}.`, "error");
    }
    openCurtain();
    this.#isBusy = false;
  }

  #act(action: Action): void {
    const game = this.#game;
    if (action === "restart") {
      void this.#open(game.level, "Restarting…");
    } else if (action === "pause") {
      game.paused = !game.paused;
    } else if (action === "slow") {
      game.slow = !game.slow;
    } else {
      game[action]();
    }
  }

  #wireLevels(): void {
    const open = (kind: string) => void this.#open(this.#level(kind), "Setting up…");
    const showSpeed = () => setText("kmh-shown", `${this.#kmh.value} km/h`);
    const useTestSpeed = () => {
      this.#kmh.valueAsNumber = this.#tests[this.#test.selectedIndex].kmh;
      showSpeed();
    };
    this.#test.append(
      ...this.#tests.map(({ name, phrase }) => new Option(phrase[0].toUpperCase() + phrase.slice(1), name)),
    );
    useTestSpeed();
    this.#kmh.oninput = showSpeed;
    this.#test.onchange = () => {
      useTestSpeed();
      open("crash");
    };
    element("crash").onsubmit = (event) => {
      event.preventDefault();
      open("crash");
    };
    levelButtons.forEach((button) => (button.onclick = () => open(button.dataset.level!)));
  }

  #wireGarage(): void {
    const showCar = (name: string) => {
      setText("car-name", name);
      element("drop-car").hidden = name === "";
    };
    const take = (files: Files | Promise<Files>) =>
      void this.#open(this.#game.level, "Finding the wheels, doors and windows…", async () => {
        const { name, warnings } = await chooseModel(await files);
        showCar(name);
        tell(warnings.slice(0, 3).join(". "));
      });
    const input = element<HTMLInputElement>("files");
    element("choose-car").onclick = () => input.click();
    input.onchange = () => {
      take(listedFiles(input.files!));
      input.value = "";
    };
    element("drop-car").onclick = () =>
      void this.#open(this.#game.level, "Setting up…", () => {
        chooseCar("");
        showCar("");
      });
    document.ondragover = (event) => {
      event.preventDefault();
      element("drop").hidden = false;
    };
    document.ondragleave = () => (element("drop").hidden = true);
    document.ondrop = (event) => {
      event.preventDefault();
      element("drop").hidden = true;
      take(droppedFiles(event.dataTransfer!));
    };
  }
}

export async function start(wasm: ArrayBuffer, context: WebGL2RenderingContext): Promise<void> {
  await init({ wasm });
  await drawCurtain("Building the cars…", 0.92);
  chooseCar("");
  new Page(context);
  openCurtain();
}
