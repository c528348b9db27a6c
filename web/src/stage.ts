// The functions of stage.cpp, which only the page's module has.
import type { World } from "crumple";

import { check, core, first, result, textAt } from "../../bindings/js/src/runtime.ts";

interface StageCalls {
  _stage_crash_tests(): number;
  _stage_choose_car(path: number): number;
  _stage_open(world: number, high: 0, name: number, speed: number): number;
  _stage_drive(world: number, high: 0): number;
  _stage_leave_marks(world: number, high: 0): number;
  _stage_cut_marks(time: number): void;
  _stage_marks(time: number, view: number, count: number): number;
}

const stage = () => core as unknown as StageCalls;

export interface CrashTest {
  name: string;
  phrase: string;
  kmh: number;
  /** Of the camera from the car, in rad from +Z towards +X. */
  bearing: number;
}

export const crashTests = () => JSON.parse(textAt(stage()._stage_crash_tests())) as CrashTest[];

/** An empty path is the built-in sedan. */
export const chooseCar = (path: string) => check(stage()._stage_choose_car(first.text(path, "path")));

export const openLevel = (world: World, name: string, kmh: number) =>
  check(stage()._stage_open(world.handle, 0, first.text(name, "name"), kmh / 3.6));

export const driveLevel = (world: World) => check(stage()._stage_drive(world.handle, 0));
export const leaveMarks = (world: World) => check(stage()._stage_leave_marks(world.handle, 0));
export const cutMarks = (time: number) => stage()._stage_cut_marks(time);

/** Floats for each corner: its position, two that fade it towards its edge, and its colour. */
export const MARK_STRIDE = 9;

/** `view` is the camera's position and then its target. The result is valid until the next call of the module. */
export function marksAt(time: number, view: number[]): Float32Array {
  const start = stage()._stage_marks(time, first.vector(view, 6, "view"), result.reserve(4)) >> 2;
  return core.HEAPF32.subarray(start, start + MARK_STRIDE * result.word());
}
