// Concrete slabs, fixed in the world.

// From -0.5 to 0.5.
fn cell_noise(cell: vec2f) -> f32 {
    let seed = bitcast<vec2u>(vec2i(cell)) * vec2u(0x9e3779b1u, 0x85ebca77u);
    let mixed = (seed.x ^ seed.y ^ (seed.x >> 15u)) * 0xc2b2ae3du;
    return f32(((mixed ^ (mixed >> 13u)) * 0x27d4eb2fu) >> 16u) / 65536.0 - 0.5;
}

fn smooth_noise(place: vec2f) -> f32 {
    let cell = floor(place);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), place - cell);
    return mix(mix(cell_noise(cell), cell_noise(cell + vec2f(1.0, 0.0)), t.x),
               mix(cell_noise(cell + vec2f(0.0, 1.0)), cell_noise(cell + 1.0), t.x), t.y);
}

// The two world axes that lie most nearly in a surface.
fn on_plane(vector: vec3f, normal: vec3f) -> vec2f {
    let size = abs(normal);
    return select(select(vector.xy, vector.zy, size.x > size.z), vector.xz, size.y >= max(size.x, size.z));
}

// A factor for the base colour. `footprint` is the size of a pixel: finer detail fades out, where it would flicker.
fn paving(position: vec3f, footprint: vec3f, normal: vec3f) -> f32 {
    const slab = 2.0; // m
    const joint = 0.02; // m
    let place = on_plane(position, normal);
    let pixel = on_plane(footprint, normal);
    let coarsest = max(pixel.x, pixel.y);

    let to_joint = abs(fract(place / slab + 0.5) - 0.5) * slab;
    let width = max(pixel, vec2f(joint));
    let lines = saturate((0.5 * width - to_joint) / max(pixel, vec2f(1e-6)) + 0.5) * joint / width;
    let tone = cell_noise(floor(place / slab)) * saturate(1.0 - coarsest / slab * 2.0);
    let joints = 1.0 - 0.35 * max(lines.x, lines.y);
    if draft {
        return (1.0 + 0.09 * tone) * joints;
    }
    let stains = smooth_noise(place * 1.7) * saturate(1.0 - coarsest * 3.0);
    let grain = smooth_noise(place * 28.0) * saturate(1.0 - coarsest * 25.0);
    return (1.0 + 0.09 * tone + 0.05 * stains + 0.06 * grain) * joints;
}

