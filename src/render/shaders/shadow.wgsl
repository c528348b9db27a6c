// The sun's shadows, from cascades that each cover more of the scene than the one before.

@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// How far out a point is in a cascade: 1 at its edge.
fn cascade_reach(cascade: i32, position: vec3f) -> f32 {
    let place = vec4f(position, 1.0) * frame.cascades[cascade];
    return max(abs(place.x), abs(place.y));
}

// From 0 in full shadow to 1.
fn sun_visibility(position: vec3f, normal: vec3f) -> f32 {
    if dot(normal, frame.sun) < -0.3 {
        return 0.0;
    }
    let taps = select(12, 1, draft);
    let blur = select(2.4, 0.0, draft); // texels
    var cascade = cascade_count - 1;
    for (var finer = cascade_count - 2; finer >= 0; finer--) {
        cascade = select(cascade, finer, cascade_reach(finer, position) < 0.99);
    }
    let to_map = frame.cascades[cascade];
    let size = f32(textureDimensions(shadow_maps).x);
    let scales = vec3f(length(to_map[0].xyz), length(to_map[1].xyz), length(to_map[2].xyz));
    let texel = 2.0 / (size * scales.x);

    // Taps follow the plane of the surface, so that a wide blur does not make it shade itself.
    let lifted = vec4f(position + (normal * 1.5 + frame.sun) * texel, 1.0) * to_map;
    let facing = (vec4f(normal, 0.0) * to_map).xyz / scales;
    let slope = clamp(-facing.xy / max(facing.z, 0.01), vec2f(-3.0), vec2f(3.0)) * texel * scales.z;

    var lit = 0.0;
    var spoke = vec2f(blur, 0.0);
    var taken = 0;
    // After the middle, the taps spiral in from the rim. Where four agree, so would the rest.
    while taken < taps && (taken != 4 || (lit > 0.0 && lit < 4.0)) {
        let offset = spoke * sqrt((f32((taps - taken) % taps) + 0.5) / f32(taps));
        let place = 0.5 + vec2f(1.0, -1.0) * (0.5 * lifted.xy + offset / size);
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, place, cascade, lifted.z + dot(slope, offset));
        // The golden angle spreads the taps evenly over the disc.
        spoke = mat2x2f(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * spoke;
        taken++;
    }
    let fade = max(smoothstep(0.8, 0.99, cascade_reach(cascade_count - 1, position)), step(lifted.z, 0.001));
    return mix(lit / f32(taken), 1.0, fade);
}

