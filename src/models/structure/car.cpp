#include "models/structure/car.hpp"

#include "core/elementary.hpp"

namespace crumple::structure {
namespace {

/// A slice across the car, in thirteenths of its length from the nose: one for each cell of the usual grid.
struct Section {
    float from, to;
    Vec3 strength;
    float density;
    float give; ///< As a fraction of its length.
    /// Shifts the span in which the cross-section is measured towards the nose, since a load stays about as wide as the
    /// part of the body that it comes from.
    float lean;
};

/// What a member multiplies the strength and the density of its sections by.
struct Member {
    Vec3 strength;
    float density = 1;
};

// The ends are stronger vertically than sideways. Otherwise they buckle up or down at random.
constexpr std::array sections{
    Section{0, 1, {4.45f, 1.92f, 0.913f}, 0.461f, 0.386f, 0}, // Bumper: foam over a strong beam
    Section{1, 2, {0.225f, 0.858f, 0.755f}, 0.944f, 0, 1},    // Crash boxes and radiator
    // NOLINTNEXTLINE(modernize-use-std-numbers)
    Section{2, 3, {0.566f, 1.75f, 0.564f}, 1.05f, 0, 1}, // Rails
    Section{3, 4, {0.218f, 1.75f, 2.23f}, 0.84f, 0, 1},  // Their roots, and the firewall
    Section{4, 10, {0.544f, 0.685f, 5.05f}, 1, 0, 0},    // Cabin
    Section{10, 11, {0.45f, 0.9f, 0.8f}, 1.1f, 0, -1},   // Rear rails
    Section{11, 12, {0.35f, 0.7f, 0.5f}, 1.1f, 0, -1},   // Boot
    Section{12, 13, {3, 3, 0.9f}, 0.6f, 0.3f, 0},        // Rear bumper
};

constexpr Member engine{{1.51f, 1.81f, 1.81f}, 1.18f};
constexpr Member wheel{{2.49f, 1.65f, 1.47f}, 1.37f};
/// The subframe puts the strength of a nose as low as the tip of a sloping one, which would otherwise fold under.
constexpr Member subframe{{1, 1, 1.24f}};
/// A box has no such tip, and its shallow cells need bracing against shear.
constexpr Member blunt_nose{{4.5f, 1.4f, 1.1f}};
constexpr Member door{{0.598f, 1, 2.5f}};
/// All above the belt line: glass, the roof's skin and the air under it.
constexpr Member greenhouse{{0.143f, 0.0678f, 0.35f}, 0.26f};
constexpr Member pillars{{4.63f, 27.7f, 1}, 4};
/// Its cross members, and the rails along its edges that spread a load over the pillars.
constexpr Member roof{{12, 8.7f, 2}, 3};
constexpr Member roof_rail{{1, 3.87f, 1}, 1.55f};

constexpr Vec2 cabin_span{4, 10};
/// From the top of the windscreen to behind the front seats, where the A- and B-pillars meet the roof.
constexpr Vec2 pillar_span{5, 8};

// Exponents, fitted with the rest.
constexpr float door_by_mass = 0.774f;
constexpr float door_by_height = 1.17f;
constexpr float pillar_by_emptiness = 2.98f;
constexpr float rail_by_emptiness = 1.23f;
constexpr float force_by_length = 1.55f;

/// m. The length of the cars whose tests the figures above were fitted to, and their width and mean cross-section in
/// proportion to it.
constexpr float usual_length = 4.2f;
constexpr float usual_width = 0.42f;
constexpr float usual_section = 0.085f;

/// m³ of the shape in a box.
float volume_in(const Layout& layout, const Bounds& box) {
    const Vec3 size = layout.grid.cell_size();
    float volume = 0;
    for (const Cell& cell : layout.cells) {
        const Vec3 low = layout.grid.position(cell.index);
        const Vec3 common = max(min(low + size, box.max) - max(low, box.min), {});
        volume += cell.fill * common.x * common.y * common.z;
    }
    return volume;
}

/// Places boxes in a body, and measures it.
class Bodywork {
public:
    explicit Bodywork(const Layout& layout) : layout_(layout), box_(layout.grid.box), size_(box_.max - box_.min) {
        is_boxy = volume_in(layout, part({0, 1}, {0.5f, 1}, {0, 13})) > 0.45f * layout.volume;
    }

    /// As a fraction of the height.
    float belt() const { return is_boxy ? 0.75f : 0.5f; }
    /// What is above the belt line. A convex collider spans it from the nose to the tail.
    Bounds upper_body() const { return part({0, 1}, {belt(), 1}, is_boxy ? cabin_span : Vec2{0, 13}); }

    /// From the right and from the floor as fractions, and from the nose in thirteenths.
    Bounds part(Vec2 across, Vec2 up, Vec2 along) const {
        return {box_.min + scaled(size_, {across.x, up.x, 1 - along.y / 13}),
                box_.min + scaled(size_, {across.y, up.y, 1 - along.x / 13})};
    }

    /// The mean cross-section over the part of this one that bears load. It scales the strength, since a low nose has
    /// the same rails as a tall one.
    float slimness(Vec2 along) const {
        constexpr float slimmest = 4;
        const Bounds slice = part({0, 1}, {0, 1}, along);
        const Bounds upper{max(slice.min, upper_body().min), min(slice.max, upper_body().max)};
        const float bearing = volume_in(layout_, slice) - volume_in(layout_, upper) * (1 - greenhouse.strength.z);
        const float usual = layout_.volume * (along.y - along.x) / 13;
        return usual / std::max(bearing, usual / slimmest);
    }

    /// A box's volume over that of the shape in it.
    float emptiness(const Bounds& box) const {
        const Vec3 size = box.max - box.min;
        return 1 / std::max(volume_in(layout_, box) / (size.x * size.y * size.z), 0.25f);
    }

    /// Scales the strengths so that the forces on the whole side and the whole top do not depend on the proportions.
    Vec3 proportions() const {
        const float section = layout_.volume / (size_.z * size_.z * size_.z);
        const float width = size_.x / size_.z;
        return {width / usual_width, section / usual_section * usual_width / width, 1};
    }

    /// It is as full above as below, as a van or a plain box is, and has only its top quarter for a roof.
    bool is_boxy = false;

private:
    const Layout& layout_;
    Bounds box_;
    Vec3 size_;
};

} // namespace

float car_strength(const Layout& layout, float mass) {
    // m/s². Cars of every mass are built to pass the same tests, so they all crush at about one deceleration.
    constexpr float deceleration = 233;
    const float length = layout.grid.box.max.z - layout.grid.box.min.z;
    // A shorter one is a scale model, whose cross-section has shrunk less than its mass. A longer one has to stop in
    // the same distance, and so in fewer of its cells.
    const float scale = length < usual_length ? usual_length / length
                                              : math::pow(std::min(length / usual_length, 1.25f), force_by_length);
    const float force = mass * deceleration * scale;
    return force * length / layout.volume;
}

Bounds car_cabin(const Layout& layout) { return Bodywork(layout).part({0.2f, 0.8f}, {0, 0.5f}, cabin_span); }

std::vector<StructureZone> car_zones(const Layout& layout, float mass, std::span<const Bounds> wheels) {
    const Bodywork body(layout);
    std::vector<StructureZone> zones;
    zones.reserve(sections.size() + wheels.size() + (body.is_boxy ? 7 : 10));
    const auto add = [&](const Bounds& box, const Member& member) -> StructureZone& {
        return zones.emplace_back(StructureZone{center(box), half_extents(box), member.strength, member.density});
    };
    for (const Section& section : sections) {
        const float slim = body.slimness({section.from - section.lean, section.to - section.lean});
        StructureZone& zone = add(body.part({0, 1}, {0, 1}, {section.from, section.to}),
                                  {scaled(section.strength, body.proportions()) * slim, section.density * slim});
        zone.give.z = section.give * 2 * zone.half_extents.z;
    }
    add(body.part({0.2f, 0.8f}, {0, body.belt()}, {2, 4}), engine);
    add(body.part({0, 1}, {0, body.is_boxy ? 1 : 0.25f}, {1, 4}), body.is_boxy ? blunt_nose : subframe);
    for (const Bounds& box : wheels) {
        add(box, wheel);
    }
    // A box's single layer stands for its pillars and for the frame on them.
    add(body.upper_body(), greenhouse).strength.y *= (body.is_boxy ? 3.0f : 1.0f) / body.slimness(cabin_span);
    const float eaves = body.belt() + 0.25f;
    if (!body.is_boxy) {
        add(body.part({0, 1}, {eaves, 1}, pillar_span), roof);
    }
    // One barrier hits the side of every car, so the doors of light and of heavy ones are about equally strong. A low
    // car has more of its side in that barrier's way, and needs less strength in each part of it.
    const float height = layout.grid.box.max.y - layout.grid.box.min.y;
    const float door_scale = math::pow(1500 / std::clamp(mass, 1000.0f, 2600.0f), door_by_mass) *
                             math::pow(std::clamp(height / 1.2f, 0.8f, 1.0f), door_by_height);
    for (const Vec2 side : {Vec2{0, 0.2f}, Vec2{0.8f, 1}}) {
        StructureZone& doors = add(body.part(side, {0, body.belt()}, cabin_span), door);
        doors.strength.x *= door_scale;
        doors.strength.z *= body.is_boxy ? 0.5f : 1; // A box's are taller and fuller.
        // A roof bears the same multiple of the weight, be it narrow or as wide as the body.
        const Bounds windows = body.part(side, {body.belt(), eaves}, pillar_span);
        add(windows, pillars).strength.y *= math::pow(std::min(body.emptiness(windows), 1.5f), pillar_by_emptiness);
        if (!body.is_boxy) {
            const Bounds edge = body.part(side, {eaves, 1}, pillar_span);
            StructureZone& rail = add(edge, roof_rail);
            rail.strength.y *= math::pow(body.emptiness(edge), rail_by_emptiness);
            rail.density *= body.emptiness(edge);
        }
    }
    return zones;
}

} // namespace crumple::structure
