// Gives the built-in car's skin its depth: linings, shut lines, jambs, housings, and the hollows under the lids.
#include "assets/builtin/car.hpp"

#include <map>
#include <set>

namespace crumple::assets::car {
namespace {

using Sheet = std::vector<StyledFace>;

/// Sums directions at points. Between the two halves they have no X, so that the halves still meet.
class Directions {
public:
    void add(Vec3 point, Vec3 direction) {
        sums_[point_key(point)] += point.x == 0 ? scaled(direction, {0, 1, 1}) : direction;
    }
    Vec3 at(Vec3 point) const { return normalized(sums_.at(point_key(point))); }

private:
    std::map<PointKey, Vec3> sums_;
};

/// Level, and straight in from the nose, the tail or the side.
Layer set_back(float depth) {
    return
        [=](Vec3 point) { return point - normalized(point - clamp(point, {0, -1, -1.5f}, {0.45f, 1, 1.5f})) * depth; };
}

/// The nearest point in a box.
Layer within(Vec3 low, Vec3 high) {
    return [=](Vec3 point) { return clamp(point, low, high); };
}

class Panels {
public:
    Panels(ModelBuilder& builder, std::span<const StyledFace> skin) : builder_(builder), skin_(skin) {
        for (const StyledFace& face : skin) {
            const auto& [a, b, c] = face.corners;
            for (const Vec3 corner : face.corners) {
                normals_.add(corner, normalized(cross(b - a, c - a)));
            }
            if (face.finish.material != underside) {
                builder.triangle(a, b, c, face.finish);
            }
        }
    }

    void add_housings() {
        for (const Part part : {body, bumper_front, boot_lid}) {
            const Sheet open = select([&](const StyledFace& face) {
                return face.finish.node == part &&
                       (face.finish.material == underside || face.finish.material >= headlamp);
            });
            const FaceStyle dark = builder_.finish(part, underside);
            const Layer back = set_back(0.03f);
            builder_.walls(outline_of(open), {on_skin, back}, dark);
            for (const StyledFace& face : open) {
                builder_.triangle(back(face.corners[0]), back(face.corners[1]), back(face.corners[2]), dark);
            }
        }
    }

    void add_bumpers() {
        add_lining(set_back(0.05f), builder_.finish(bumper_front, underside));
        add_lining(set_back(0.03f), builder_.finish(bumper_rear, underside));
    }

    void add_hood() {
        const std::vector<SheetEdge> opening = add_lid(hood, 0.025f);
        // A ledge runs round the bay, and the inner wings slope from it over the wells.
        const Layer ledge = [](Vec3 point) {
            return clamp(point - Vec3{0.07f * point.x, 0.04f, 0}, {0, -1, 1.02f}, {1, 0.09f, 1.87f});
        };
        const Layer shoulder = within({0, -0.09f, 1}, {well_x - 0.03f, -0.09f, 1.82f});
        builder_.walls(opening, {on_skin, below(0.025f), ledge}, builder_.finish(body, steel));
        builder_.walls(opening, {ledge, shoulder, within({0, bay_floor_y, 1}, {0.5f, bay_floor_y, 1.8f})},
                       builder_.finish(body, underside));
    }

    void add_boot() {
        constexpr float floor_y = -0.3f; // m
        const std::vector<SheetEdge> opening = add_lid(boot_lid, 0.05f);
        const Layer floor = [](Vec3 point) {
            return Vec3{std::min(point.x, 0.53f), floor_y, point.z < -1.75f ? -1.92f : -1.35f};
        };
        builder_.walls(opening, {on_skin, below(0.05f)}, builder_.finish(body, steel));
        builder_.walls(opening, {below(0.05f), within({0, -0.17f, -1.94f}, {0.62f, 0.13f, 0}), floor},
                       builder_.finish(body, underside));
        builder_.quad({0, floor_y, -1.35f}, {0.53f, floor_y, -1.35f}, {0.53f, floor_y, -1.92f}, {0, floor_y, -1.92f},
                      builder_.finish(body, cloth));
    }

    void add_cabin(std::uint32_t roof_smoothing) {
        constexpr float widest_belt = 0.81f; // m
        const Layer inside = [shell = below(0.035f)](Vec3 point) {
            return point.x > widest_belt ? Vec3{card_x, point.y, point.z} : shell(point);
        };
        for (const Part door : {door_front_left, door_rear_left}) {
            const Sheet solid = select(
                [&](const StyledFace& face) { return face.finish.node == door && face.finish.material != glass; });
            const FaceStyle card = builder_.finish(door, trim);
            add_shut_line(builder_.finish(door, trim));
            add_back(solid, inside, card);
            add_reveals(door, inside, card);
            builder_.walls(outline_of(of_part(door)), {inside, on_skin}, builder_.finish(door, paint));
        }

        // Below the belt, the jambs are trimmed back to the carpet, the firewall and the rear seat.
        std::vector<SheetEdge> opening =
            outline_of(select([](const StyledFace& face) { return is_door(face.finish.node); }));
        builder_.walls(opening, {on_skin, inside}, builder_.finish(body, paint));
        std::erase_if(opening, [](const SheetEdge& edge) { return std::max(edge.from.x, edge.to.x) <= widest_belt; });
        const Layer tub = [](Vec3 point) {
            return Vec3{0.66f, point.y < -0.42f ? carpet_y : point.y, (point.z > 0 ? 1.11f : 1.06f) * point.z};
        };
        builder_.walls(opening, {inside, tub}, builder_.finish(body, trim));

        // The head lining, which goes down the pillars. Its edge at the doors is the jamb.
        const Sheet roof = select([&](const StyledFace& face) {
            return face.finish.node == body && face.finish.material != glass && face.finish.smoothing == roof_smoothing;
        });
        add_back(roof, inside, builder_.finish(body, cloth));
        add_reveals(body, inside, builder_.finish(body, underside));
    }

private:
    template <class Test> Sheet select(Test test) const {
        Sheet sheet;
        std::ranges::copy_if(skin_, std::back_inserter(sheet), test);
        return sheet;
    }

    Sheet of_part(std::uint32_t part) const {
        return select([&](const StyledFace& face) { return face.finish.node == part; });
    }

    Layer below(float depth) const {
        return [this, depth](Vec3 point) { return point - normals_.at(point) * depth; };
    }

    /// A coarser copy of a sheet in another layer, facing the other way. Away from its outline, the points in each
    /// cell of a grid become one.
    void add_back(const Sheet& sheet, const Layer& layer, FaceStyle finish) {
        constexpr float cell = 0.2f; // m
        std::set<PointKey> border;
        for (const SheetEdge& edge : outline_of(sheet)) {
            border.insert({point_key(edge.from), point_key(edge.to)});
        }
        std::map<PointKey, Vec3> kept;
        const auto place = [&](Vec3 point) {
            const PointKey at{std::ceil(point.x / cell), std::ceil(point.y / cell), std::ceil(point.z / cell)};
            return border.contains(point_key(point)) ? layer(point) : kept.try_emplace(at, layer(point)).first->second;
        };
        for (const StyledFace& face : sheet) {
            const std::array corners{place(face.corners[0]), place(face.corners[2]), place(face.corners[1])};
            builder_.triangle(corners[0], corners[1], corners[2], finish);
        }
    }

    /// Closes a whole panel from behind.
    void add_lining(const Layer& layer, FaceStyle dark) {
        const Sheet sheet = of_part(dark.node);
        add_back(sheet, layer, dark);
        builder_.walls(outline_of(sheet), {layer, on_skin}, dark);
    }

    /// The walls round a part's panes.
    void add_reveals(Part part, const Layer& layer, FaceStyle finish) {
        const Sheet panes =
            select([&](const StyledFace& face) { return face.finish.node == part && face.finish.material == glass; });
        builder_.walls(outline_of(panes), {on_skin, layer}, finish);
    }

    /// A thin dark ribbon round a panel. One edge is the skin's own points, so dents carry it along.
    void add_shut_line(FaceStyle dark) {
        constexpr float width = 0.007f, lift = 0.0012f; // m
        const std::vector<SheetEdge> outline = outline_of(of_part(dark.node));
        Directions inwards;
        for (const auto& [from, to] : outline) {
            for (const Vec3 end : {from, to}) {
                inwards.add(end, normalized(cross(normals_.at(end), to - from)));
            }
        }
        const Layer raised = [&](Vec3 point) { return point + inwards.at(point) * width + normals_.at(point) * lift; };
        builder_.walls(outline, {on_skin, raised}, dark);
    }

    /// Gives the opening that it closes.
    std::vector<SheetEdge> add_lid(Part part, float thickness) {
        const FaceStyle dark = builder_.finish(part, underside);
        add_shut_line(dark);
        add_lining(below(thickness), dark);
        return outline_of(of_part(part));
    }

    ModelBuilder& builder_;
    std::span<const StyledFace> skin_;
    Directions normals_;
};

} // namespace

void add_panels(ModelBuilder& builder, std::span<const StyledFace> skin, FaceStyle roof) {
    Panels panels(builder, skin);
    panels.add_housings();
    panels.add_bumpers();
    panels.add_hood();
    panels.add_boot();
    panels.add_cabin(roof.smoothing);
}

} // namespace crumple::assets::car
