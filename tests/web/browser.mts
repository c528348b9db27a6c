// Chromium with a clock that the test winds, so that nothing depends on how fast the machine is.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";

declare global {
  /** Runs so many frames of the page, each 1/15 s after the last. None of them draws, unless `draws`. */
  function windOn(frames: number, draws?: boolean): void;
}

export const PATIENCE = 180_000;

export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath:
      process.env.CRUMPLE_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    timeout: PATIENCE,
  });
}

/** Runs in the page. Drawing in software takes most of a second, so only the frames that are looked at draw. */
function takeOverFrames(): void {
  let waiting: FrameRequestCallback[] = [];
  let now = 0;
  let isDrawing = false;
  const methods = WebGL2RenderingContext.prototype as unknown as Record<string, (...values: unknown[]) => void>;
  for (const name of ["clear", "drawElements", "drawElementsInstanced"]) {
    const draw = methods[name];
    methods[name] = function (this: WebGL2RenderingContext, ...values) {
      // What is drawn into a texture before the first frame is kept for good.
      if (isDrawing || (waiting.length === 0 && now === 0 && this.getParameter(this.FRAMEBUFFER_BINDING))) {
        draw.apply(this, values);
      }
    };
  }
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.windOn = (frames, draws = false) => {
    isDrawing = draws;
    for (let frame = 0; frame < frames; ++frame) {
      const callbacks = waiting;
      waiting = [];
      now += 1000 / 15;
      callbacks.forEach((callback) => callback(now));
    }
    isDrawing = false;
  };
}

export class Visit {
  readonly page: Page;
  /** Errors, and requests to any other host. */
  readonly faults: string[] = [];

  private constructor(page: Page) {
    this.page = page;
  }

  static async open(
    browser: Browser,
    address: string,
    options: BrowserContextOptions,
    setUp?: (page: Page) => Promise<unknown>,
  ) {
    const visit = new Visit(await browser.newPage(options));
    const { page, faults } = visit;
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin !== new URL(address).origin && faults.push(request.url()),
    );
    await page.addInitScript(takeOverFrames);
    await setUp?.(page);
    await page.goto(address, { waitUntil: "commit" });
    return visit;
  }

  async ready(): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector("#curtain[hidden], #progress[hidden]"), null, {
      polling: 50,
    });
  }

  run(seconds: number): Promise<void> {
    return this.page.evaluate((frames) => windOn(frames), Math.ceil(15 * seconds));
  }

  async click(selector: string): Promise<void> {
    await this.page.click(selector);
    await this.ready();
  }

  async text(selector: string): Promise<string> {
    return (await this.page.textContent(selector))!;
  }

  async number(selector: string): Promise<number> {
    return parseFloat(await this.text(selector));
  }

  /** Draws a frame, keeps a screenshot in CRUMPLE_SCREENSHOTS, and gives the canvas as 64 by 36 pixels of RGBA. */
  async look(name: string): Promise<number[]> {
    const pixels = await this.page.evaluate(() => {
      windOn(1, true);
      const small = new OffscreenCanvas(64, 36).getContext("2d")!;
      small.drawImage(document.querySelector("canvas")!, 0, 0, 64, 36);
      return [...small.getImageData(0, 0, 64, 36).data];
    });
    await this.page.screenshot({ path: join(process.env.CRUMPLE_SCREENSHOTS!, `${name}.png`) });
    return pixels;
  }
}
