#include "render/model_check.hpp"

#include "assets/model_check.hpp"
#include "assets/texture_slots.hpp"
#include "core/error.hpp"

namespace crumple::render {
namespace {

Status check_images(const Material& material) {
    for (const assets::TextureSlot& slot : assets::texture_slots) {
        const Image* image = (material.*slot.member).image.get();
        if (image && (image->pixels.empty() || image->pixels.size() % 4 != 0 ||
                      image->pixels.size() / 4 != std::uint64_t{image->width} * image->height)) {
            return fail(ErrorCode::model, "materials", "the {} of '{}' has {} bytes for {} by {} pixels", slot.key,
                        material.name, image->pixels.size(), image->width, image->height);
        }
    }
    return {};
}

} // namespace

Status check_model(const Model& model) {
    CRUMPLE_TRY(assets::check_model(model));
    for (std::size_t i = 0; i < model.meshes.size(); ++i) {
        if (model.meshes[i].normals.size() != model.meshes[i].positions.size()) {
            return fail(ErrorCode::model, "meshes", "mesh {} needs normals to be drawn", i);
        }
    }
    for (const Material& material : model.materials) {
        CRUMPLE_TRY(check_images(material));
    }
    return {};
}

} // namespace crumple::render
