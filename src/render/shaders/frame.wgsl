// What every pass knows. The files of this folder are joined into one module. Positions are relative to the eye.

const pi = 3.14159265;
const cascade_count = 3;

override draft: bool = false;

// Matrices are stored by rows, so vectors multiply from the left.
struct Frame {
    to_clip: mat4x4f,
    cascades: array<mat4x4f, cascade_count>,
    eye: vec3f,
    haze_distance: f32,
    right: vec3f,
    occlusion_radius: f32,
    up: vec3f,
    width: f32,
    forward: vec3f,
    height: f32,
    sun: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// One triangle that covers the picture, infinitely far away.
@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// The point 1 m ahead at a place in the picture, which runs from 0 at the top left to 1.
fn ray_through(place: vec2f) -> vec3f {
    return frame.forward + frame.right * (2.0 * place.x - 1.0) + frame.up * (1.0 - 2.0 * place.y);
}

// Whether any pixel of this 2 by 2 quad is covered. A software driver shades 4 by 4 pixels for each triangle, however
// small or hidden, unless a branch says otherwise. The answer is the same for the whole quad, so derivatives hold.
fn is_quad_covered(samples: u32) -> bool {
    let own = f32(samples != 0u);
    let row = max(own, abs(dpdxFine(own)));
    return max(row, abs(dpdyFine(row))) > 0.0;
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// Deepens the darkest tones and leaves the middle ones. Brighter ones keep their hue as they level off, and then pale.
fn tone_mapped(scene: vec3f) -> vec3f {
    const toe = 0.035;
    const knee = 0.6;
    let light = scene * (scene + 0.25 * toe) / (scene + 1.25 * toe);
    let peak = max(brightest(light), knee);
    let level = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3f(level), light * (level / peak), 1.0 / (1.0 + 0.12 * (peak - level)));
}

