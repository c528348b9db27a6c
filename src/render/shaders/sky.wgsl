// The sky, as a backdrop and as a source of light. A white surface that reflects a light of 1 shows as white.

const sunlight = vec3f(1.16, 1.08, 0.96);
const horizon_color = vec3f(0.80, 0.91, 1.02);
const zenith_color = vec3f(0.14, 0.38, 0.76);
const ground_color = vec3f(0.21, 0.205, 0.2);

fn sky_color(direction: vec3f) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    return mix(zenith_color, horizon_color, low * low * low * low);
}

// What a surface mirrors. It has more contrast than the backdrop, with a dark skyline and bright streaks of cloud:
// lines that bend are what shows the shape of a panel, and any dent in it.
fn reflected_light(direction: vec3f, roughness: f32) -> vec3f {
    let blur = 0.02 + roughness * roughness * 1.6;
    let drift = direction.x * 0.8 - direction.z * 0.6;
    let streaks = sin(direction.y * 9.0 + drift * 2.5 - 1.0) + 0.4 * sin(drift * 7.0 + direction.z * 4.0);
    let cloud = mix(smoothstep(0.55 - blur, 0.75 + blur, streaks), 0.2, saturate(blur * 4.0));
    let above = 1.2 * sky_color(direction) + vec3f(1.1) * cloud * saturate(direction.y * 4.0);
    let below = ground_color * mix(0.45, 1.0, saturate(blur - direction.y * 2.5));
    return mix(below, above, smoothstep(-blur, blur, direction.y - 0.02));
}

// A second, weak light from the other side keeps form visible in the shade.
fn ambient_light(normal: vec3f) -> vec3f {
    let sky = mix(ground_color, vec3f(0.27, 0.31, 0.37), 0.5 + 0.5 * normal.y);
    let fill = normalize(vec3f(-frame.sun.x, 0.45, -frame.sun.z) - 0.8 * frame.forward);
    return sky + vec3f(0.26, 0.26, 0.27) * saturate(dot(normal, fill));
}

fn haze(position: vec3f) -> f32 {
    let depth = length(position) / frame.haze_distance;
    return 1.0 - exp(-depth * depth / (depth + 0.25));
}

@fragment
fn sky_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let direction = normalize(ray_through(pixel.xy / vec2f(frame.width, frame.height)));
    let sun = smoothstep(0.9996, 0.9998, dot(direction, frame.sun)) * 20.0;
    let depths = 1.0 - 0.45 * saturate(-1.5 * direction.y);
    return vec4f(tone_mapped(sky_color(direction) * depths + sunlight * sun), 1.0);
}

