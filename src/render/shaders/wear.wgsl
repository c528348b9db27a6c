// Worn paint: wrinkles too fine for a mesh, flakes that have come off, and scratches.

fn random_at(cell: vec3f) -> vec3f {
    var bits = dot(vec3u(vec3i(cell)), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return vec3f((vec3u(bits) >> vec3u(2u, 12u, 22u)) & vec3u(1023u)) / 1023.0;
}

// Three values from 0 to 1 that change smoothly over a unit. The four corners of a simplex do for the eight of a cube.
fn solid_noise(point: vec3f) -> vec3f {
    let cell = floor(point);
    let within = point - cell;
    let order = step(within.yzx, within);
    let first = order * (1.0 - order.zxy);
    let second = max(order, 1.0 - order.zxy);
    let most = dot(within, first);
    let middle = dot(within, second) - most;
    let least = within.x + within.y + within.z - most - middle;
    return random_at(cell) * (1.0 - most) + random_at(cell + first) * (most - middle) +
           random_at(cell + second) * (middle - least) + random_at(cell + 1.0) * least;
}

// `place` is in the model's frame, whose Z is the way that a car slides, and `pixel` is the size of one there.
fn worn(whole: Surface, wear: vec2f, place: vec3f, pixel: f32) -> Surface {
    const bare_metal = vec3f(0.50, 0.51, 0.53);
    const primer = vec3f(0.16, 0.16, 0.155);
    var surface = whole;
    let askew = mat3x3f(0.80, 0.36, -0.48, -0.60, 0.48, -0.64, 0.0, 0.80, 0.60) * place;
    let coarse = solid_noise(askew * 9.0);
    let fine = solid_noise(askew * 70.0 + coarse * 2.0);

    let facet = random_at(floor(askew * 13.0 + coarse * 2.2)) - 0.5;
    let tilt = (facet * 0.55 + (coarse - 0.5) * 0.9) * smoothstep(0.1, 0.9, wear.x);
    surface.normal = normalize(surface.normal + tilt);
    surface.coat_normal = normalize(surface.coat_normal + tilt);

    let blur = saturate(pixel * 9.0) * 0.3 + 0.012;
    // Paint splits along the lines where a wrinkle turns, and chips off beside them.
    let split = 1.0 - min(abs(coarse.x - 0.5) * 7.0, 1.0);
    let flaking = 0.3 * split + 0.42 * fine.x + 0.2 * coarse.z + 0.3 * wear.x;
    let flaked = smoothstep(0.88 - blur, 0.88 + blur, flaking) * smoothstep(0.15, 0.4, wear.x);

    let along = vec3f(place.xy + (coarse.xy - 0.5) * 0.006 + place.z * vec2f(0.02, 0.035), place.z);
    let lines = solid_noise(along * vec3f(130.0, 130.0, 1.7));
    let bands = solid_noise(along * vec3f(14.0, 14.0, 0.8) + 7.0);
    let scuffing = 0.45 * lines.x + 0.45 * bands.x + 0.1 * fine.y + 0.42 * wear.y;
    let scuffed = smoothstep(0.62, 0.86, scuffing) * smoothstep(0.0, 0.15, wear.y);
    let scratched = smoothstep(0.84 - blur, 0.84 + blur, scuffing) * smoothstep(0.0, 0.15, wear.y);

    // Black plastic and rubber have no metal under them.
    let is_painted = smoothstep(0.02, 0.07, max(brightest(surface.color), surface.coat));
    let under = mix(primer, bare_metal, smoothstep(0.35, 0.6, mix(fine.z, lines.y, scratched)));
    let gone = max(flaked, scratched) * mix(0.15, 1.0, is_painted);
    let dulled = mix(surface.color, vec3f(0.3 * is_painted + 0.04), 0.3 * scuffed) * (1.0 - 0.3 * wear.x * coarse.y);
    surface.color = mix(dulled, under, gone);
    surface.metallic = mix(surface.metallic, 0.6, gone);
    surface.roughness = mix(surface.roughness, 0.5, max(gone, scuffed));
    surface.coat *= (1.0 - max(gone, scuffed)) * (1.0 - 0.35 * wear.x);
    surface.coat_roughness = max(surface.coat_roughness, 0.2 * wear.x);
    return surface;
}

