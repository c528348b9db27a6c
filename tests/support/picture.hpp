// Questions about how a body is drawn.
#pragma once

#include "core/hash.hpp"
#include "models/glass/remains.hpp"

#include <crumple/world.hpp>

namespace crumple::test {

/// Its body and its wheels, without its panes.
inline std::vector<Drawable> solid_drawables(World& world, Entity entity) {
    std::vector<Drawable> found;
    std::ranges::copy_if(world.drawables(), std::back_inserter(found), [&](const Drawable& drawable) {
        return drawable.entity == entity && !glass::shows_panes(*drawable.model);
    });
    return found;
}

/// A hash of the vertices that are drawn for an entity, in its own frame, and of their wear.
inline std::uint64_t picture_of(World& world, Entity entity) {
    Hasher hasher;
    for (const Drawable& drawable : world.drawables()) {
        for (std::uint32_t i = 0; drawable.entity == entity && i < drawable.model->meshes.size(); ++i) {
            const Mesh& mesh = drawable.model->meshes[i];
            const auto dented = std::ranges::find(drawable.deformed, i, &DeformedMesh::mesh);
            const bool is_dented = dented != drawable.deformed.end();
            for (const Vec3 position : is_dented ? dented->positions : std::span(mesh.positions)) {
                hasher.add(position);
            }
            for (const Vec2 wear : is_dented ? dented->wear : std::span<const Vec2>()) {
                if (wear.x > 0 || wear.y > 0) {
                    hasher.add(wear.x);
                    hasher.add(wear.y);
                }
            }
        }
    }
    return hasher.value();
}

} // namespace crumple::test
