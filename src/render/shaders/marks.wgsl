// Unlit, translucent triangles with soft edges, such as skid marks and smoke.

struct Mark {
    @builtin(position) pixel: vec4f,
    @location(0) outward: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn mark_vertex(@location(0) position: vec3f, @location(1) outward: vec2f, @location(2) color: vec4f) -> Mark {
    let from_eye = position - frame.eye;
    return Mark(vec4f(from_eye, 1.0) * frame.to_clip, outward, vec4f(color.rgb, color.a * (1.0 - haze(from_eye))));
}

@fragment
fn mark_fragment(in: Mark) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(in.outward, in.outward));
    return vec4f(in.color.rgb, 1.0) * (in.color.a * inside * inside);
}

