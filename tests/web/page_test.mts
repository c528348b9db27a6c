// The page in Chromium, as a visitor uses it. The screenshots are left in build/web/screenshots.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import type { Page } from "playwright-core";

import { serve } from "../../web/serve.mts";
import { launch, Visit } from "./browser.mts";
import { boxCar, PAINT_PNG } from "./models.mts";

const { server, address } = await serve(process.env.CRUMPLE_SITE!, 0);
const browser = await launch();
after(() => browser.close().then(() => server.close()));

const DESKTOP = { viewport: { width: 720, height: 460 } };
const MARKUP = "<img src=x onerror=alert(1)>";

/** How many pixels have one channel far above the other two. */
const countOf = (pixels: number[], channel: number) =>
  pixels.filter(
    (value, i) =>
      i % 4 === channel && [1, 2].every((k) => value > 1.8 * pixels[i - channel + ((channel + k) % 3)] + 20),
  ).length;

async function drop(visit: Visit, files: Record<string, string | Buffer>): Promise<void> {
  await visit.page.evaluate(
    (entries) => {
      const dataTransfer = new DataTransfer();
      entries.forEach(([name, bytes]) => dataTransfer.items.add(new File([Uint8Array.from(bytes)], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const),
  );
  await visit.ready();
}

test("on a desktop", async (context) => {
  const visit = await Visit.open(browser, address, DESKTOP, (page) =>
    page.addInitScript(() => {
      const seen: string[] = [];
      Object.assign(window, { seen });
      new MutationObserver(() => seen.push(document.getElementById("doing")?.textContent ?? "")).observe(document, {
        subtree: true,
        childList: true,
      });
    }),
  );
  const { page } = visit;
  await visit.ready();

  await context.test("it shows its progress, and starts in a derby", async () => {
    assert.ok(await page.evaluate(() => (Reflect.get(window, "seen") as string[]).includes("Downloading… 100%")));
    await visit.run(4.2);
    assert.ok((await visit.number("#health")) < 90);
    assert.ok((await visit.number("#step-time")) > 0);
    const pixels = await visit.look("derby");
    assert.ok(countOf(pixels, 0) > 20, "the red car is in the picture");
    await page.keyboard.press("w");
    await visit.run(0.05);
    assert.ok((await visit.number("#health")) > 90, "who takes the wheel gets a whole car");
  });

  await context.test("keys and a gamepad drive in the playground", async () => {
    await visit.click("[data-level=playground]");
    await visit.run(0.5);
    assert.equal(await visit.number("#speed"), 0);
    await page.keyboard.down("ArrowUp");
    await visit.run(1.5);
    await page.keyboard.up("ArrowUp");
    assert.ok((await visit.number("#speed")) > 15);

    await page.keyboard.press("Backspace");
    await visit.ready();
    await page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, i) => ({ value: Number(i === 7), pressed: i === 7 }));
      navigator.getGamepads = () => [null, { mapping: "standard", axes: [0.05, 0], buttons } as unknown as Gamepad];
    });
    assert.equal(await visit.number("#speed"), 0);
    await visit.run(1.5);
    assert.ok((await visit.number("#speed")) > 15);
    await page.evaluate(() => (navigator.getGamepads = () => []));
  });

  await context.test("a crash test runs at the chosen speed, and can be scrubbed, slowed and repaired", async () => {
    await visit.click("[data-level=crash]");
    await page.fill("#kmh", "70");
    await visit.click("#crash button");
    await visit.run(1);
    assert.equal(await visit.number("#speed"), 70);
    await visit.run(3.5);
    const [health, last] = [await visit.number("#health"), await page.inputValue("#timeline")];
    assert.ok(health < 60);
    assert.equal(await page.locator("#hits i").count(), 1);
    assert.ok(countOf(await visit.look("crash"), 0) > 60);

    const seek = async (frame: string) => {
      await page.fill("#timeline", frame);
      await visit.run(0.1);
      return [await visit.number("#health"), await visit.number("#speed")];
    };
    assert.deepEqual(await seek("30"), [100, 70]);
    await visit.click("#slow");
    await visit.click("#pause");
    await visit.run(0.8);
    assert.equal(await visit.text("#clock"), "0.60 s");
    assert.equal((await seek(last))[0], health);
    await visit.click("#repair");
    await visit.run(0.1);
    assert.equal(await visit.number("#health"), 100);
  });

  await context.test(
    "a car that is dropped on it is drawn with its texture and wrecked, and its name stays text",
    async () => {
      await drop(visit, { [`${MARKUP}.gltf`]: boxCar(MARKUP), "paint.png": PAINT_PNG });
      assert.equal(await visit.text("#message"), "");
      assert.equal(await visit.text("#car-name"), `${MARKUP}.gltf`);
      await visit.run(4.5);
      assert.ok((await visit.number("#health")) < 90);
      assert.ok(countOf(await visit.look("dropped"), 1) > 60);
    },
  );

  await context.test("it says what is wrong with a file, and keeps the car", async () => {
    await drop(visit, { "notes.txt": "hello" });
    assert.match(await visit.text("#message"), /'notes.txt' is no model; choose a .glb/);
    await drop(visit, { [`${MARKUP}.gltf`]: boxCar().slice(0, 300) });
    assert.ok((await visit.text("#message")).includes(`cannot load '${MARKUP}.gltf'`));
    await visit.click("#restart");
    assert.equal(await visit.text("#message"), "");
    await drop(visit, { "bare.gltf": boxCar("Body", "http://localhost:1/paint.png") });
    assert.match(await visit.text("#message"), /the texture is left out/);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });

  await context.test("it had no errors, and asked no other host for anything", () =>
    assert.deepEqual(visit.faults, []),
  );
  await page.close();
});

test("on a phone, all fits and touch drives", async () => {
  const visit = await Visit.open(browser, `${address}#playground`, {
    viewport: { width: 360, height: 640 },
    isMobile: true,
    hasTouch: true,
  });
  const { page } = visit;
  await visit.ready();
  const pedal = (await page.locator("[data-control=forward]").boundingBox())!;
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: pedal.x + 30, y: pedal.y + 30 }],
  });
  await page.waitForSelector(".held");
  await visit.run(2);
  assert.ok((await visit.number("#speed")) > 15);
  assert.ok(countOf(await visit.look("phone"), 0) > 20);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await visit.click("[data-level=crash]");
  for (const size of [
    { width: 360, height: 640 },
    { width: 640, height: 320 },
  ]) {
    await page.setViewportSize(size);
    const misfits = await page.evaluate(() =>
      [...document.querySelectorAll("button, select, input, #dials")]
        .filter((each) => {
          const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
          const isCovered =
            each.id !== "dials" && !each.contains(document.elementFromPoint(left + width / 2, top + height / 2));
          return width > 0 && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || isCovered);
        })
        .map((each) => each.outerHTML),
    );
    assert.deepEqual(misfits, []);
  }
  assert.deepEqual(visit.faults, []);
  await page.close();
});

const LACKS: [RegExp, (page: Page) => Promise<unknown>][] = [
  [/lacks WebGL 2/, (page) => page.addInitScript(() => void (HTMLCanvasElement.prototype.getContext = () => null))],
  [/lacks WebAssembly;/, (page) => page.addInitScript(() => void Reflect.deleteProperty(window, "WebAssembly"))],
  [/lacks WebAssembly SIMD/, (page) => page.addInitScript(() => void (WebAssembly.validate = () => false))],
  [
    /core.wasm could not be downloaded \(404\)/,
    (page) => page.route("**/core.wasm", (route) => route.fulfill({ status: 404 })),
  ],
];
for (const [message, setUp] of LACKS) {
  test(`it says: ${message.source}`, async () => {
    const visit = await Visit.open(browser, address, DESKTOP, setUp);
    await visit.ready();
    assert.match(await visit.text("#doing"), message);
    assert.ok(await visit.page.isVisible("#doing"));
    await visit.page.close();
  });
}
