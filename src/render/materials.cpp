#include "render/materials.hpp"

#include "assets/image.hpp"
#include "assets/texture_slots.hpp"
#include "core/elementary.hpp"
#include "core/words.hpp"
#include "render/shader_data.hpp"

#include <bit>

namespace crumple::render {
namespace {

std::uint8_t average(const std::array<std::uint8_t, 4>& bytes, bool is_srgb) {
    const auto [low, high] = std::ranges::minmax(bytes);
    if (!is_srgb || high - low < 8) {
        return static_cast<std::uint8_t>((bytes[0] + bytes[1] + bytes[2] + bytes[3] + 2) / 4);
    }
    // Averaging bytes that differ much would darken a texture as it recedes.
    const auto& levels = assets::srgb_levels();
    const float light = (levels[bytes[0]] + levels[bytes[1]] + levels[bytes[2]] + levels[bytes[3]]) / 4;
    return static_cast<std::uint8_t>(std::lower_bound(&levels[low], &levels[high], light) - levels.data());
}

Image halved(const Image& image, bool is_color) {
    Image half{std::max(image.width / 2, 1U), std::max(image.height / 2, 1U)};
    half.pixels.reserve(std::size_t{4} * half.width * half.height);
    for (std::size_t y = 0; y < half.height; ++y) {
        const std::size_t top = 2 * y * image.width;
        const std::size_t bottom = std::min<std::size_t>(2 * y + 1, image.height - 1) * image.width;
        for (std::size_t x = 0; x < half.width; ++x) {
            const std::size_t right = std::min<std::size_t>(2 * x + 1, image.width - 1);
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const auto at = [&](std::size_t pixel) { return image.pixels[4 * pixel + channel]; };
                half.pixels.push_back(
                    average({at(top + 2 * x), at(top + right), at(bottom + 2 * x), at(bottom + right)},
                            is_color && channel < 3));
            }
        }
    }
    return half;
}

/// With every mip level that the adapter has room for.
GpuTexture upload_image(Gpu& gpu, const Image& source, bool is_color) {
    Image reduced;
    const Image* image = &source;
    const auto halve = [&] {
        reduced = halved(*image, is_color);
        image = &reduced;
    };
    while (std::max(image->width, image->height) > gpu.limits().maxTextureDimension2D) {
        halve();
    }
    const std::uint32_t levels = std::bit_width(std::max(image->width, image->height));
    GpuTexture made =
        gpu.create_texture(WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                           {.format = is_color ? WGPUTextureFormat_RGBA8UnormSrgb : WGPUTextureFormat_RGBA8Unorm,
                            .width = image->width,
                            .height = image->height,
                            .levels = levels});
    for (std::uint32_t level = 0; level < levels; ++level) {
        const WGPUTexelCopyTextureInfo to{
            .texture = made.texture.get(), .mipLevel = level, .aspect = WGPUTextureAspect_All};
        const WGPUTexelCopyBufferLayout layout{0, 4 * image->width, image->height};
        const WGPUExtent3D size{image->width, image->height, 1};
        wgpuQueueWriteTexture(gpu.queue(), &to, image->pixels.data(), image->pixels.size(), &layout, &size);
        halve();
    }
    return made;
}

WGPUAddressMode address_mode(Wrap wrap) {
    switch (wrap) {
    case Wrap::clamp: return WGPUAddressMode_ClampToEdge;
    case Wrap::mirror: return WGPUAddressMode_MirrorRepeat;
    default: return WGPUAddressMode_Repeat;
    }
}

MaterialData data_of(const Material& material) {
    // In passes that cannot blend, a blended surface is alpha tested at 0.5.
    const float blend_cutoff = material.alpha_mode == AlphaMode::blend ? 0.5f : 0;
    MaterialData data{.base_color = material.base_color,
                      .emissive = material.emissive,
                      .normal_scale = material.normal_texture.image ? material.normal_scale : 0,
                      .metallic = material.metallic,
                      .roughness = material.roughness,
                      .clearcoat = material.clearcoat,
                      .clearcoat_roughness = material.clearcoat_roughness,
                      .transmission = material.transmission,
                      .alpha_cutoff = material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : blend_cutoff,
                      .blended = material.alpha_mode == AlphaMode::blend ? 1.0f : 0,
                      .unlit = material.unlit ? 1.0f : 0,
                      .occlusion_strength = material.occlusion_strength};
    for (std::size_t i = 0; i < assets::texture_slots.size(); ++i) {
        const Texture& texture = material.*assets::texture_slots[i].member;
        const float sine = math::sin(texture.rotation);
        const float cosine = math::cos(texture.rotation);
        data.uv_rows[2 * i] = {cosine * texture.scale.x, sine * texture.scale.y, texture.offset.x, 0};
        data.uv_rows[2 * i + 1] = {-sine * texture.scale.x, cosine * texture.scale.y, texture.offset.y, 0};
    }
    return data;
}

} // namespace

std::vector<Material> without_stray_emission(std::vector<Material> materials) {
    const auto is_bare_factor = [](const Material& m) {
        return m.emissive == splat(1) && !m.emissive_texture.image &&
               !mentions(m.name, {"light", "lamp", "glow", "emiss", "neon", "bulb", "screen"});
    };
    if (std::ranges::count_if(materials, is_bare_factor) >= 3) {
        for (Material& material : materials) {
            material.emissive = is_bare_factor(material) ? Vec3{} : material.emissive;
        }
    }
    return materials;
}

Materials::Materials(Gpu& gpu, WGPUBindGroupLayout layout)
    : gpu_(&gpu), layout_(layout), white_(upload_image(gpu, {1, 1, {255, 255, 255, 255}}, false)) {}

GpuMaterial Materials::upload(const Material& material) {
    const MaterialData data = data_of(material);
    GpuMaterial made{.data = gpu_->create_buffer(WGPUBufferUsage_Uniform, sizeof data)};
    gpu_->write(made.data.get(), 0, std::span(&data, 1));

    std::vector entries{binding(made.data.get(), sizeof data)};
    for (const assets::TextureSlot& slot : assets::texture_slots) {
        const Texture& texture = material.*slot.member;
        if (texture.image) {
            const bool is_color =
                slot.member == &Material::base_color_texture || slot.member == &Material::emissive_texture;
            made.images.push_back(image(texture.image, is_color));
        }
        entries.push_back(binding((texture.image ? made.images.back()->texture : white_).view.get()));
        entries.push_back(binding(sampler(texture)));
    }
    made.group = gpu_->create_group(layout_, std::move(entries));
    return made;
}

std::shared_ptr<const GpuImage> Materials::image(const std::shared_ptr<const Image>& source, bool is_color) {
    std::erase_if(images_, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<const GpuImage>& known = images_[{source.get(), is_color}];
    std::shared_ptr<const GpuImage> shared = known.lock();
    if (!shared) {
        known = shared = std::make_shared<GpuImage>(GpuImage{source, upload_image(*gpu_, *source, is_color)});
    }
    return shared;
}

WGPUSampler Materials::sampler(const Texture& texture) {
    Handle<WGPUSampler>& made = samplers_[{texture.wrap_u, texture.wrap_v, texture.nearest}];
    if (!made) {
        const WGPUSamplerDescriptor descriptor{.addressModeU = address_mode(texture.wrap_u),
                                               .addressModeV = address_mode(texture.wrap_v),
                                               .addressModeW = WGPUAddressMode_ClampToEdge,
                                               .magFilter =
                                                   texture.nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
                                               .minFilter = WGPUFilterMode_Linear,
                                               .mipmapFilter = WGPUMipmapFilterMode_Linear,
                                               .lodMaxClamp = 32,
                                               .maxAnisotropy = static_cast<std::uint16_t>(texture.nearest ? 1 : 4)};
        made.reset(wgpuDeviceCreateSampler(gpu_->device(), &descriptor));
    }
    return made.get();
}

} // namespace crumple::render
