// The stages that draw meshes.

override cutout: bool = false;
override translucent: bool = false;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    @location(11) wear: vec2f,
    @location(12) lattice_place: vec3f,
}

struct Instance {
    @location(5) x: vec3f,
    @location(6) y: vec3f,
    @location(7) z: vec3f,
    @location(8) origin: vec3f,
    @location(9) tint: vec4f,
    @location(10) paved: f32,
    @location(13) lattice: vec4u, // The lattice's resolution, which is zero without one, and its first node.
}

struct Fragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // Taken at the middle of a pixel that a sliver only touches, a normal could be far from any that the sliver has.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) color: vec4f,
    @location(5) @interpolate(flat) paved_and_opacity: vec2f,
    @location(6) wear: vec2f,
    @location(7) in_model: vec3f,
}

fn direction_of(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

@vertex
fn mesh_vertex(rest: Vertex, instance: Instance) -> Fragment {
    var vertex = rest;
    if instance.lattice.x > 0u {
        vertex = bent(rest, instance.lattice);
    }
    let linear = mat3x3f(instance.x, instance.y, instance.z);
    let cofactors = cofactors_of(linear);
    let handedness = select(1.0, -1.0, dot(instance.x, cofactors[0]) < 0.0);
    let position = linear * vertex.position + instance.origin;
    return Fragment(vec4f(position, 1.0) * frame.to_clip,
                    position,
                    direction_of(cofactors * vertex.normal) * handedness,
                    vec4f(direction_of(linear * vertex.tangent.xyz), vertex.tangent.w * handedness),
                    vertex.uv,
                    vertex.color * vec4f(instance.tint.rgb, 1.0),
                    vec2f(instance.paved, instance.tint.a),
                    vertex.wear,
                    vertex.position);
}

fn base_color(in: Fragment) -> vec4f {
    return saturate(material.base_color * in.color * texel_at(base_color_texture, base_color_sampler, 0, in.uv));
}

fn coverage(in: Fragment, alpha: f32) -> f32 {
    return mix(1.0, alpha, material.blended) * saturate(in.paved_and_opacity.y);
}

fn cut_out(alpha: f32) {
    if cutout && alpha < material.alpha_cutoff {
        discard;
    }
}

// The normal of the front face, as the normal map bends it.
fn mapped_normal(in: Fragment, normal: vec3f) -> vec3f {
    if !textured {
        return normal;
    }
    // A mesh without tangents gets them from how its coordinates run across the picture. glTF's v runs downwards.
    let side = sign(dot(cross(dpdx(in.position), dpdy(in.position)), normal));
    let by_x = cross(dpdy(in.position), normal) * side;
    let by_y = cross(normal, dpdx(in.position)) * side;
    var tangent = by_x * dpdx(in.uv).x + by_y * dpdy(in.uv).x;
    var bitangent = -(by_x * dpdx(in.uv).y + by_y * dpdy(in.uv).y);
    if in.tangent.w != 0.0 {
        tangent = in.tangent.xyz;
        bitangent = cross(normal, tangent) * in.tangent.w;
    }
    let bend = 2.0 * texel_at(normal_texture, normal_sampler, 2, in.uv).xyz - 1.0;
    let sideways = direction_of(tangent) * bend.x + direction_of(bitangent) * bend.y;
    return direction_of(sideways * material.normal_scale + normal * max(bend.z, 0.01));
}

fn surface_at(in: Fragment, is_front: bool, color: vec3f) -> Surface {
    let side = select(-1.0, 1.0, is_front);
    let normal = direction_of(in.normal);
    let factors = texel_at(metallic_roughness_texture, metallic_roughness_sampler, 1, in.uv);
    let occlusion = texel_at(occlusion_texture, occlusion_sampler, 3, in.uv).r;
    // Where the normal turns fast from pixel to pixel, a sharp reflection would sparkle.
    let turning = min(0.6 * sqrt(length(fwidth(normal))), 0.4);
    let footprint = fwidth(in.position);

    var surface = Surface(color,
                          saturate(material.metallic * factors.b),
                          clamp(material.roughness * factors.g, turning, 1.0),
                          material.clearcoat,
                          clamp(material.clearcoat_roughness, turning, 1.0),
                          mapped_normal(in, normal) * side,
                          normal * side,
                          -direction_of(in.position),
                          sun_visibility(in.position, normal * side),
                          mix(1.0, occlusion, material.occlusion_strength));
    if !translucent && !draft {
        surface.openness *= mix(0.08, 1.0, openness(in.pixel.xy, dot(in.position, frame.forward)));
    }
    if !translucent && in.wear.x + in.wear.y > 0.01 {
        surface = worn(surface, saturate(in.wear), in.in_model, length(footprint));
    }
    if in.paved_and_opacity.x > 0.0 {
        surface.color *= paving(in.position + frame.eye, footprint, normal);
    }
    return surface;
}

// Its colour is multiplied by its alpha.
@fragment
fn surface_fragment(in: Fragment, @builtin(front_facing) is_front: bool, @builtin(sample_mask) samples: u32)
    -> @location(0) vec4f {
    if !is_quad_covered(samples) {
        return vec4f(0.0);
    }
    let base = base_color(in);
    let shading = shade(surface_at(in, is_front, base.rgb));
    let glow = material.emissive * texel_at(emissive_texture, emissive_sampler, 4, in.uv).rgb;
    cut_out(base.a);

    let alpha = select(1.0, coverage(in, base.a), translucent);
    if material.unlit > 0.0 {
        return vec4f(base.rgb, 1.0) * alpha;
    }
    let hazy = haze(in.position);
    let light = mix(shading.light + glow, sky_color(direction_of(in.position)), hazy);
    return vec4f(tone_mapped(light), 1.0 - shading.transmitted * (1.0 - hazy)) * alpha;
}

@fragment
fn filter_fragment(in: Fragment) -> @location(0) vec4f {
    let base = base_color(in);
    cut_out(base.a);
    return vec4f(mix(vec3f(1.0), base.rgb, coverage(in, base.a)), 1.0);
}

@fragment
fn geometry_fragment(in: Fragment, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    cut_out(base_color(in).a);
    return vec4f(direction_of(in.normal) * select(-1.0, 1.0, is_front), dot(in.position, frame.forward));
}

@fragment
fn shadow_fragment(in: Fragment) {
    cut_out(base_color(in).a);
}
