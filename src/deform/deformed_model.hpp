// One entity's picture of its damage.
#pragma once

#include "deform/dents.hpp"
#include "deform/skin.hpp"

#include <crumple/deform.hpp>
#include <crumple/execution.hpp>

#include <memory>
#include <span>

namespace crumple::deform {

class Lattice;

/// The vertices of a Skin as they are now. They depend only on what was last shown, never on what came before, so this
/// is not state: it belongs in no hash or snapshot. A mesh is copied when its first vertex moves.
class DeformedModel {
public:
    explicit DeformedModel(SkinPtr skin, Simd simd = Simd::best);
    DeformedModel(DeformedModel&&) noexcept;
    DeformedModel& operator=(DeformedModel&&) noexcept;
    ~DeformedModel();

    /// Each of these replaces whatever was shown before, and works only on the vertices where the two can differ.
    /// They return `meshes()`.
    std::span<const DeformedMesh> show(const Dents& dents);
    std::span<const DeformedMesh> show(const Lattice& lattice);

    /// Every mesh that has ever moved, in the model's order. Valid until the next `show`, even if this object is moved.
    std::span<const DeformedMesh> meshes() const;

    const Skin& skin() const { return *skin_; }

private:
    struct Content;

    SkinPtr skin_;
    Simd simd_;
    std::unique_ptr<Content> content_; ///< Null until there is something to show.
};

} // namespace crumple::deform
