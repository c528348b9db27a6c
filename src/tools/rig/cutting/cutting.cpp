#include "tools/rig/cutting/cutting.hpp"

#include "assets/baking.hpp"
#include "tools/rig/cutting/fillers.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

constexpr float shut_line = 0.005f;       // m
constexpr float panel_thickness = 0.015f; // m
constexpr float jamb_depth = 0.08f;       // m

using Corners = std::array<Vec3, 3>;

Vec3 centroid(const Corners& corners) { return (corners[0] + corners[1] + corners[2]) / 3; }

/// How far a point is beyond the farthest plane. Negative inside.
float beyond(std::span<const Plane> planes, Vec3 point) {
    float farthest = planes.empty() ? 1 : -1e9f;
    for (const Plane& plane : planes) {
        farthest = std::max(farthest, plane.distance(point));
    }
    return farthest;
}

bool may_reach(std::span<const Plane> planes, const Corners& corners) {
    return !planes.empty() && std::ranges::none_of(planes, [&](const Plane& plane) {
        return std::ranges::all_of(corners, [&](Vec3 corner) { return plane.distance(corner) > shut_line; });
    });
}

class Cutter {
public:
    Cutter(SplitModel& model, const Coachwork& body, assets::ModelBuilder& builder)
        : model_(model), body_(body), builder_(builder) {}

    /// Moves the skin in an outline from the `donors` to a new group. Gives false if there is none.
    bool cut(const Outline& outline, std::span<const std::uint32_t> donors);
    /// Lines the cabin's walls and roof where they cannot be seen from behind.
    void line(const Cabin& cabin);

private:
    enum class Fate : std::uint8_t { stays, goes_whole, is_cut };

    std::vector<Fate> fates_of_shells(const Outline& outline, std::span<const std::uint32_t> donors) const;
    bool is_exposed(const Corners& corners, Vec3 outwards) const;
    void add_inner_face(const Facet& facet, assets::FaceStyle style);
    void add_edges(const Facet& facet, std::span<const Plane> planes, std::uint32_t panel);

    SplitModel& model_;
    const Coachwork& body_;
    assets::ModelBuilder& builder_;
};

bool Cutter::is_exposed(const Corners& corners, Vec3 outwards) const {
    return !body_.distance(centroid(corners) + outwards * 0.002f, outwards);
}

std::vector<Cutter::Fate> Cutter::fates_of_shells(const Outline& outline, std::span<const std::uint32_t> donors) const {
    std::vector<Fate> fates(body_.shells.size());
    for (const std::uint32_t shell : outline.shells) {
        fates[shell] = Fate::goes_whole;
    }
    const bool is_door = outline.kind == PartKind::door;
    for (const Facet& facet : model_.facets()) {
        const Shell& shell = body_.shells[facet.piece];
        const Corners corners = model_.corners(facet);
        if (fates[facet.piece] != Fate::stays || std::ranges::count(donors, facet.group) == 0 ||
            !may_reach(outline.planes, corners)) {
            continue;
        }
        if (shell.is_pane || shell.is_fitting) {
            // A mirror only has its foot on a door.
            const Vec3 place = is_door && !shell.is_pane ? centroid(corners) : center(shell.bounds);
            fates[facet.piece] = beyond(outline.planes, place) < 0 ? Fate::goes_whole : Fate::stays;
        } else if (is_door || is_exposed(corners, outline.outwards)) {
            fates[facet.piece] = Fate::is_cut; // A door takes its trim along, and a hood leaves the engine.
        }
    }
    // What sits on those goes too: the glass of a mirror, or the plate of a bumper.
    std::vector<Bounds> taken;
    for (std::size_t i = 0; i < fates.size(); ++i) {
        if (fates[i] == Fate::goes_whole && !body_.shells[i].is_pane) {
            taken.push_back(grown(body_.shells[i].bounds, 0.015f));
        }
    }
    for (std::size_t i = 0; i < fates.size(); ++i) {
        const Shell& shell = body_.shells[i];
        const auto carries = [&](const Bounds& box) {
            return shell.is_pane ? contains(box, shell.bounds) : overlap(box, shell.bounds);
        };
        if (shell.is_fitting && std::ranges::any_of(taken, carries)) {
            fates[i] = Fate::goes_whole;
        }
    }
    return fates;
}

// It cannot be seen from behind, so it never shows through the paint.
void Cutter::add_inner_face(const Facet& facet, assets::FaceStyle style) {
    Corners corners = model_.corners(facet);
    const Vec3 inwards = body_.inwards(centroid(corners));
    if (dot(cross(corners[1] - corners[0], corners[2] - corners[0]), inwards) < 0) {
        std::swap(corners[1], corners[2]);
    } else if (!is_exposed(corners, -inwards)) {
        return;
    }
    for (Vec3& corner : corners) {
        corner += body_.inwards(corner) * panel_thickness;
    }
    builder_.triangle(corners[0], corners[1], corners[2], style);
}

// Along the cut, the panel gets a rim and the body a jamb.
void Cutter::add_edges(const Facet& facet, std::span<const Plane> planes, std::uint32_t panel) {
    const auto sunk = [&](Vec3 point, float depth) {
        const Vec3 inwards = body_.inwards(point);
        const float room = body_.distance(point + inwards * 0.003f, inwards).value_or(0);
        return point + inwards * std::min(depth, 0.7f * room);
    };
    const Corners corners = model_.corners(facet);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 a = corners[i];
        const Vec3 b = corners[(i + 1) % 3];
        if (beyond(planes, (a + b) / 2) > -shut_line / 10) {
            const float jamb = jamb_depth * body_.size;
            builder_.quad(a, b, sunk(b, panel_thickness), sunk(a, panel_thickness), builder_.finish(panel, framework));
            builder_.quad(a, b, sunk(b, jamb), sunk(a, jamb), builder_.finish(facet.group, framework));
        }
    }
}

bool Cutter::cut(const Outline& outline, std::span<const std::uint32_t> donors) {
    const std::vector<Fate> fates = fates_of_shells(outline, donors);
    const auto fate_of = [&](const Facet& facet) {
        return std::ranges::count(donors, facet.group) > 0 ? fates[facet.piece] : Fate::stays;
    };
    std::vector<Plane> planes = outline.planes;
    for (const Plane& plane : outline.planes) {
        planes.push_back({plane.normal, plane.offset + shut_line});
    }
    model_.slice(planes, [&](const Facet& facet) {
        return fate_of(facet) == Fate::is_cut && may_reach(outline.planes, model_.corners(facet));
    });
    const auto is_within = [&](const Facet& facet, float margin) {
        return fate_of(facet) == Fate::is_cut && beyond(outline.planes, centroid(model_.corners(facet))) < margin;
    };
    if (outline.shells.empty() &&
        std::ranges::none_of(model_.facets(), [&](const Facet& facet) { return is_within(facet, 0); })) {
        return false;
    }
    const std::uint32_t panel = model_.add_group(outline.name);
    const assets::FaceStyle inner_face = builder_.finish(panel, lining);
    std::vector<Facet> kept;
    for (Facet facet : model_.facets()) {
        if (is_within(facet, 0)) {
            add_inner_face(facet, inner_face);
            add_edges(facet, outline.planes, panel);
            facet.group = panel;
        } else if (is_within(facet, shut_line)) {
            // A dark strip, and not a slit through which the sky could show.
            const auto [a, b, c] = model_.corners(facet);
            builder_.triangle(a, b, c, builder_.finish(facet.group, framework));
            continue;
        } else if (fate_of(facet) == Fate::goes_whole) {
            facet.group = panel;
        }
        kept.push_back(facet);
    }
    model_.facets() = std::move(kept);
    return true;
}

void Cutter::line(const Cabin& cabin) {
    const assets::FaceStyle style = builder_.finish(0, lining);
    const Model& source = model_.source();
    const float margin = 0.1f * body_.size;
    for (const Facet& facet : model_.facets()) {
        const Bounds box = assets::bounds_of(model_.corners(facet));
        const Shell& shell = body_.shells[facet.piece];
        if (facet.group == 0 && !shell.is_pane && !shell.is_fitting && box.max.y > cabin.belt + margin &&
            box.min.z > cabin.rear - margin && box.max.z < cabin.front + margin &&
            !source.materials[source.meshes[facet.mesh].material].double_sided) {
            add_inner_face(facet, style);
        }
    }
}

} // namespace

std::optional<GroupRenderers> cut_panels(const ModelGeometry& geometry, std::span<const PieceGroup> groups,
                                         const Pieces& bodywork, const Wheels& wheels, std::vector<Panel>& panels) {
    SplitModel model(geometry, groups);
    const std::optional<Coachwork> body = Coachwork::of(geometry, bodywork, wheels, model);
    const std::optional<Cabin> cabin = body ? find_cabin(*body) : std::nullopt;
    if (!cabin) {
        return {};
    }
    const std::size_t own = panels.size();
    const std::size_t first = groups.size() - own;
    // A hood may be the whole nose, bumper and all.
    std::vector<std::uint32_t> donors{0};
    for (std::size_t i = 0; i < own; ++i) {
        if (panels[i].kind == PartKind::hood &&
            panels[i].bounds.max.y > wheels.ground + 1.7f * wheels.axles[0].radius) {
            donors.push_back(static_cast<std::uint32_t>(first + i));
        }
    }
    assets::ModelBuilder builder;
    Cutter cutter(model, *body, builder);
    for (const Outline& outline : find_outlines(*body, *cabin, panels)) {
        if (cutter.cut(outline, std::span(donors).first(outline.kind == PartKind::bumper ? donors.size() : 1))) {
            panels.push_back({outline.kind, model.groups().back()});
        }
    }
    std::vector<std::vector<Vec3>> points(model.groups().size());
    for (const Facet& facet : model.facets()) {
        std::ranges::copy(model.corners(facet), std::back_inserter(points[facet.group]));
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (!points[first + i].empty()) {
            panels[i].points = std::move(points[first + i]);
            panels[i].bounds = assets::bounds_of(panels[i].points);
        }
    }
    if (!fill_behind(panels, *body, *cabin, builder) && panels.size() == own) {
        return {};
    }
    cutter.line(*cabin);
    const std::vector<std::string_view> nodes(model.groups().begin(), model.groups().end());
    return model.finish(builder.build(nodes, inner_materials()));
}

} // namespace crumple::rig
