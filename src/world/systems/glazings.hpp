// Which windows and lamps each body has. They are found when they are first needed, once for all that look alike.
#pragma once

#include "models/glass/glazing.hpp"
#include "world/systems/cutouts.hpp"

#include <map>

namespace crumple::world {

/// The place of a part comes from two poses in the world, so it differs in its last bits from one car to the next.
/// Rounded, it lets them share panes and baked meshes.
Pose rounded(const Pose& pose);

struct HeldPane {
    Index holder = 0; ///< The body, or one of its parts.
    const glass::PaneShape* shape = nullptr;
};

class Glazings {
public:
    explicit Glazings(const Cutouts& cutouts) : cutouts_(cutouts) {}

    /// The entity's own model, less what its parts show. Its `glazing` is set if it has panes that can break.
    std::optional<Visual> visual_of(Index index);
    /// Those of a body, and then those of each part. `body` is no offcut: it stands for both pieces of a torn car.
    std::span<const HeldPane> all_of(Index body);

private:
    struct Holder {
        Index index = 0;
        DefPtr def;
        Pose rest;
        glass::GlazingPtr glazing;
    };
    struct Glazed {
        std::vector<Holder> holders;
        std::vector<HeldPane> panes;
    };

    glass::GlazingPtr find(Index index, const Visual& visual);
    Pose rest_of(Index index) const;

    const Cutouts& cutouts_;
    std::map<std::uint64_t, glass::GlazingPtr> found_;
    std::size_t trim_at_ = 0;
    std::vector<Glazed> bodies_; ///< By index.
};

} // namespace crumple::world
