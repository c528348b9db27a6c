// glTF's metallic-roughness material under a clear coat, lit by the sun and the sky.

override textured: bool = false;

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    normal_scale: f32,
    metallic: f32,
    roughness: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    transmission: f32,
    alpha_cutoff: f32,
    blended: f32,
    unlit: f32,
    occlusion_strength: f32,
    to_uv: array<mat2x3f, 5>,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var base_color_sampler: sampler;
@group(1) @binding(3) var metallic_roughness_texture: texture_2d<f32>;
@group(1) @binding(4) var metallic_roughness_sampler: sampler;
@group(1) @binding(5) var normal_texture: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var occlusion_texture: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emissive_texture: texture_2d<f32>;
@group(1) @binding(10) var emissive_sampler: sampler;

fn texel_at(image: texture_2d<f32>, filtering: sampler, slot: i32, uv: vec2f) -> vec4f {
    if textured {
        return textureSample(image, filtering, vec3f(uv, 1.0) * material.to_uv[slot]);
    }
    return vec4f(1.0);
}

// A point of a surface, with its textures applied.
struct Surface {
    color: vec3f,
    metallic: f32,
    roughness: f32,
    coat: f32,
    coat_roughness: f32,
    normal: vec3f,
    coat_normal: vec3f, // The coat is smooth over any normal map.
    to_eye: vec3f,
    sun: f32,
    openness: f32,
}

struct Shading {
    light: vec3f,
    transmitted: f32, // The share of what is behind that comes through.
}

fn grazing(cosine: f32) -> f32 {
    let rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}

struct Reflection {
    light: vec3f,
    share: vec3f, // Of all the light, which the layers below do not get.
}

// The sun through the GGX distribution, Smith's masking and Schlick's Fresnel term, and the sky through the last alone.
fn reflection(surface: Surface, normal: vec3f, roughness: f32, head_on: vec3f) -> Reflection {
    let halfway = normalize(frame.sun + surface.to_eye);
    let to_sun = saturate(dot(normal, frame.sun));
    let to_eye = clamp(abs(dot(normal, surface.to_eye)), 0.05, 1.0);
    let alignment = saturate(dot(normal, halfway));

    // The sun is a disc, so even a mirror's highlight has a size.
    let alpha = max(roughness * roughness, 0.012);
    let peak = alpha / (alignment * alignment * (alpha * alpha - 1.0) + 1.0);
    let masking = 0.5 / mix(2.0 * to_sun * to_eye, to_sun + to_eye, alpha);
    let fresnel = mix(head_on, saturate(head_on * 25.0), grazing(dot(halfway, surface.to_eye)));
    let highlight = sunlight * fresnel * (peak * peak * masking * to_sun * surface.sun);

    let edge_on = (1.0 - roughness) * (1.0 - roughness) * saturate(head_on * 25.0);
    let share = mix(head_on, max(head_on, edge_on), grazing(to_eye));
    let sky = reflected_light(reflect(-surface.to_eye, normal), roughness) * share * (1.0 - 0.5 * alpha);
    return Reflection(highlight + sky * surface.openness, share);
}

fn shade(surface: Surface) -> Shading {
    // Under a coat, paint meets a medium much like itself, and mirrors far less than it would in air.
    let dielectric = vec3f(mix(0.04, 0.005, surface.coat));
    let base = reflection(surface, surface.normal, surface.roughness, mix(dielectric, surface.color, surface.metallic));
    let entering = (1.0 - surface.metallic) * (1.0 - brightest(base.share));
    // Shade is darker in corners, and so a little is sunlight, which stands in for the light that bounces about.
    let direct = sunlight * saturate(dot(surface.normal, frame.sun)) * surface.sun * mix(0.55, 1.0, surface.openness);
    let diffuse = surface.color * (direct + ambient_light(surface.normal) * surface.openness);
    var shading = Shading(base.light + diffuse * entering * (1.0 - material.transmission),
                          entering * material.transmission);
    if material.clearcoat > 0.0 {
        let coat = reflection(surface, surface.coat_normal, surface.coat_roughness, vec3f(0.04));
        let passing = 1.0 - surface.coat * coat.share.x;
        shading = Shading(shading.light * passing + coat.light * surface.coat, shading.transmitted * passing);
    }
    return shading;
}

