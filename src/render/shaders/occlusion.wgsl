// Ambient occlusion at half size: how much of the sky the nearby surfaces in the picture hide.

// Normals and distances for the first pass; openness and distances for the blur.
@group(1) @binding(0) var screen_input: texture_2d<f32>;
@group(2) @binding(2) var occlusion_map: texture_2d<f32>;

fn clamped_load(image: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(image, clamp(texel, vec2i(0), vec2i(textureDimensions(image)) - 1), 0);
}

@fragment
fn occlusion_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec2f {
    const directions = 4;
    const steps = 5;
    let size = vec2f(textureDimensions(screen_input));
    let here = clamped_load(screen_input, vec2i(pixel.xy));
    if here.w <= 0.0 {
        return vec2f(1.0, 0.0);
    }
    let position = ray_through(pixel.xy / size) * here.w;
    let reach = min(frame.occlusion_radius / (2.0 * length(frame.up) * here.w), 0.4) * size.y;

    // Each pixel of a 4 by 4 tile looks in other directions, and the blur then averages exactly one tile.
    let tile = vec2u(pixel.xy) & vec2u(3u);
    let order = tile.x + 4u * tile.y;
    let turn = f32(order) / 16.0;
    let stagger = (f32((order * 7u) & 15u) + 0.5) / 16.0;

    var hidden = 0.0;
    for (var direction = 0; direction < directions; direction++) {
        let angle = 2.0 * pi * (f32(direction) + turn) / f32(directions);
        let along = vec2f(cos(angle), sin(angle));
        var horizon = 0.0;
        for (var i = 0; i < steps; i++) {
            let share = (f32(i) + stagger) / f32(steps);
            let texel = clamp(floor(pixel.xy + along * (1.0 + reach * share * share)), vec2f(0.0), size - 1.0);
            let depth = textureLoad(screen_input, vec2i(texel), 0).w;
            let offset = ray_through((texel + 0.5) / size) * depth - position;
            let gap = length(offset) + 1e-3 * here.w;
            let nearness = saturate(1.6 - 0.8 * gap / frame.occlusion_radius);
            horizon = max(horizon, select(0.0, (dot(here.xyz, offset) / gap - 0.12) * nearness, depth > 0.0));
        }
        hidden += horizon;
    }
    return vec2f(saturate(1.0 - 2.0 * hidden / f32(directions)), here.w);
}

// Whether two distances from the eye are likely to be on one surface.
fn same_surface(depth: f32, other: f32) -> f32 {
    let difference = (other - depth) / (0.03 * depth + 1e-6);
    return 1.0 / (1.0 + difference * difference * difference * difference) + 1e-6;
}

@fragment
fn occlusion_blur_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec2f {
    let depth = clamped_load(screen_input, vec2i(pixel.xy)).y;
    var sum = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let other = clamped_load(screen_input, vec2i(pixel.xy) + vec2i(i & 3, i >> 2u) - 2).xy;
        sum += vec2f(other.x, 1.0) * same_surface(depth, other.y);
    }
    return vec2f(sum.x / sum.y, depth);
}

// From 0 in a closed corner to 1.
fn openness(pixel: vec2f, depth: f32) -> f32 {
    let place = pixel / vec2f(frame.width, frame.height) * vec2f(textureDimensions(occlusion_map)) - 0.5;
    var sum = vec2f(0.0);
    for (var i = 0; i < 4; i++) {
        let texel = floor(place) + vec2f(vec2i(i & 1, i >> 1u));
        let other = clamped_load(occlusion_map, vec2i(texel)).xy;
        let nearness = 1.001 - abs(place - texel);
        sum += vec2f(other.x, 1.0) * nearness.x * nearness.y * same_surface(depth, other.y);
    }
    return sum.x / sum.y;
}

