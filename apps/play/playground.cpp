#include "playground.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "scenes/scenes.hpp"

#include <crumple/catalog.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace crumple::play {
namespace {

constexpr Color tarmac{0.085f, 0.088f, 0.098f}, concrete{0.44f, 0.43f, 0.4f}, lawn{0.075f, 0.19f, 0.04f};
constexpr Color white{0.8f, 0.8f, 0.78f}, yellow{0.85f, 0.55f, 0.02f}, red{0.6f, 0.04f, 0.03f};
constexpr Color black{0.02f, 0.02f, 0.02f}, orange{0.85f, 0.2f, 0.02f}, sand{0.62f, 0.47f, 0.24f};
constexpr Color earth{0.2f, 0.11f, 0.05f}, bark{0.13f, 0.08f, 0.04f};

/// The middle line of the ring road, and the island's shore.
constexpr float ring_side = 82, ring_back = -44, ring_front = 168, road_half_width = 6;
constexpr float shore_side = 108, shore_back = -70, shore_front = 194;

Quat about_x(float angle) { return rotation_about({1, 0, 0}, angle); }
Quat about_y(float angle) { return rotation_about({0, 1, 0}, angle); }

Components look(std::string_view model, Vec3 center, Vec3 half, Color color, Quat rotation = {}) {
    return {.transform = Transform3D{center, rotation, half * 2},
            .mesh_renderer = MeshRenderer{fmt::format("builtin:{}", model), color}};
}

Components box(Vec3 center, Vec3 half, Color color, Surface surface = Surface::concrete, Quat rotation = {}) {
    Components made = scenes::block(center, half, rotation);
    made.mesh_renderer->base_color = color;
    made.body->surface = surface;
    return made;
}

Components post(Vec3 foot, float radius, float height, Color color) {
    Components made = look("cylinder", foot + Vec3{0, height / 2, 0}, {radius, height / 2, radius}, color);
    made.body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{radius, height / 2}};
    return made;
}

/// A cylinder on its side, along X before it is turned by `yaw`.
Components lying(Vec3 middle, float radius, float length, Color color, float yaw = 0) {
    Components made = post(middle - Vec3{0, length / 2, 0}, radius, length, color);
    made.transform->rotation = about_y(yaw) * rotation_about({0, 0, 1}, pi / 2);
    return made;
}

Components loose(Components made, float mass) {
    made.body->kind = BodyKind::dynamic;
    made.body->mass = mass;
    made.body->friction = 0.6f;
    return made;
}

/// A slab whose top runs from the middle of one end to the middle of the other.
Components slope(Vec3 from, Vec3 to, float half_width, Color color, Surface surface = Surface::concrete) {
    constexpr float half_depth = 1.5f;
    const Vec3 way = to - from;
    const Quat turn = about_y(std::atan2(way.x, way.z)) * about_x(-std::asin(way.y / length(way)));
    return box(mix(from, to, 0.5f) - turn * Vec3{0, half_depth, 0}, {half_width, half_depth, length(way) / 2}, color,
               surface, turn);
}

class Builder {
public:
    explicit Builder(World& world) : world_(&world) {}

    /// Things of a kind are numbered. After a refusal it adds no more.
    Entity add(std::string_view kind, const Components& components) {
        if (!status_) {
            return {};
        }
        const Result<Entity> made = world_->spawn(fmt::format("Playground.{}{}", kind, ++counts_[kind]), components);
        status_ = made ? Status() : made.error();
        return made ? *made : Entity{};
    }

    void paint(float x, float z, float half_width, float half_length, Color color = white) {
        add("Paint", look("cube", {x, 0, z}, {half_width, 0.006f, half_length}, color));
    }

    /// Level ground from one corner to the other.
    void pave(Vec2 from, Vec2 to, Color color, Surface surface, float top = 0, float depth = 1) {
        add("Ground", box({(from.x + to.x) / 2, top - depth / 2, (from.y + to.y) / 2},
                          {(to.x - from.x) / 2, depth / 2, (to.y - from.y) / 2}, color, surface));
    }

    void sign(Vec3 place, std::string_view text) { signs_.push_back({place, std::string(text)}); }

    Result<std::vector<Sign>> finish() { return status_ ? Result<std::vector<Sign>>(signs_) : status_.error(); }

private:
    World* world_;
    Status status_;
    std::map<std::string_view, int> counts_;
    std::vector<Sign> signs_;
};

/// Calls `place(i)` with each whole number from `first` to `last`.
template <class Place> void each(int first, int last, const Place& place) {
    for (int i = first; i <= last; ++i) {
        place(static_cast<float>(i));
    }
}

bool is_even(float i) { return std::fmod(i, 2.0f) == 0; }

void add_wall(Builder& site) {
    constexpr float z = Playground::wall_distance;
    site.add("Wall", box({0, 1.25f, z + 1}, {5, 1.25f, 1}, concrete));
    each(0, 9, [&](float i) {
        site.add("Paint", look("cube", {i - 4.5f, 2.1f, z}, {0.5f, 0.25f, 0.01f}, is_even(i) ? yellow : black));
    });
    for (const float x : {-2.4f, 2.4f}) {
        site.paint(x, z / 2 - 2, 0.07f, z / 2 + 2);
    }
    site.paint(0, 3.2f, 2.3f, 0.15f);
    each(1, 5, [&](float i) { site.paint(0, z - 10 * i, 0.6f, 0.1f, yellow); });
    site.sign({0, 3.6f, z}, "wall");
}

void add_ramps(Builder& site) {
    site.add("Ramp", slope({13, 0, 34}, {13, 1.1f, 42}, 2.5f, orange));
    site.add("Ramp", slope({25, 0, 38}, {25, 2.6f, 50}, 3, orange));
    site.add("Ramp", slope({25, 2.2f, 68}, {25, 0, 84}, 4.5f, concrete));
    // Under one side of a car, it rolls it over.
    site.add("Ramp", slope({35, 0, 30}, {35, 1.5f, 36}, 0.7f, yellow));
    site.sign({19, 4.5f, 46}, "ramps");
}

void add_kerbs(Builder& site) {
    each(0, 15,
         [&](float i) { site.add("Kerb", box({44, 0, 14 + 3 * i}, {0.5f, 0.09f, 1.5f}, is_even(i) ? red : white)); });
    each(0, 4, [&](float i) {
        site.add("Kerb", box({51, 0, 20 + 9 * i}, {4, 0.04f + 0.025f * i, 0.25f}, is_even(i) ? yellow : white));
    });
    site.sign({48, 2.5f, 30}, "kerbs");
}

/// Each of these vehicles faces +Z, with its course ahead of it.
Entity park(Builder& site, std::string_view name, VehiclePreset preset, Vec3 place, Color paint) {
    site.sign(place + Vec3{0, preset == VehiclePreset::truck ? 4.5f : 3, 0}, enum_name(preset));
    return site.add(name, scenes::standing(preset, {place}, paint));
}

void add_slalom(Builder& site) {
    constexpr float x = 13;
    park(site, "Motorcycle", VehiclePreset::motorcycle, {x, 0, -34}, red);
    each(0, 2, [&](float i) { site.add("Cone", loose(post({x, 0, -14 + 14 * i}, 0.14f, 0.5f, orange), 3)); });
}

void add_tank_course(Builder& site) {
    constexpr float x = -53;
    park(site, "Tank", VehiclePreset::tank, {x, 0, -30}, {0.1f, 0.13f, 0.05f});
    each(1, 3, [&](float i) { site.add("Step", box({x, 0, -30 + 16 * i}, {3, 0.2f * i, 3.5f}, concrete)); });
    each(0, 2, [&](float i) {
        Components wreck = scenes::standing(VehiclePreset::sedan, {{x, 0, 40 + 9 * i}, about_y(pi / 2)},
                                            {0.3f - 0.1f * i, 0.14f, 0.06f + 0.1f * i});
        // With no engine, it is not among the vehicles to drive.
        wreck.vehicle->overrides.emplace().axles.back().driven = false;
        site.add("Wreck", wreck);
    });
}

void add_drift_circle(Builder& site) {
    constexpr Vec3 middle{-26, 0, -17};
    constexpr float radius = 13;
    constexpr int dashes = 20;
    park(site, "Drift", VehiclePreset::drift, middle + Vec3{radius + 3, 0, -10}, {0.25f, 0.04f, 0.5f});
    site.add("Cone", loose(post(middle, 0.14f, 0.5f, orange), 3));
    each(1, dashes, [&](float i) {
        const Quat turn = about_y(2 * pi * i / dashes);
        site.add("Paint", look("cube", middle + turn * Vec3{radius, 0, 0}, {0.08f, 0.006f, 1}, yellow, turn));
    });
}

/// Humps under one side and then the other twist the axles, and the kerbs lie beyond some logs.
void add_trail(Builder& site) {
    constexpr float x = 51;
    park(site, "Offroad", VehiclePreset::offroad, {x, 0, -33}, {0.75f, 0.4f, 0.03f});
    each(0, 5, [&](float i) {
        constexpr float radius = 2;
        const Vec3 crest{x + (is_even(i) ? 1.1f : -1.1f), 0.3f, -22 + 2.8f * i};
        site.add("Hump", lying(crest - Vec3{0, radius, 0}, radius, 2, earth));
    });
    each(0, 2, [&](float i) { site.add("Log", lying({x, 0, 5 * i}, 0.15f + 0.05f * i, 6, bark, 0.25f * (i - 1))); });
}

void add_truck(Builder& site) {
    constexpr Vec3 place{39.5f, 0, -22};
    const Entity truck = park(site, "Truck", VehiclePreset::truck, place, {0.04f, 0.13f, 0.45f});
    Components trailer = scenes::standing(VehiclePreset::semi_trailer, {place - Vec3{0, 0, 6.7f}}, white);
    trailer.joint = Joint{.kind = JointKind::ball, .other = truck, .anchor{0, 0, 5.3f}};
    site.add("Trailer", trailer);
}

void add_crates(Builder& site) {
    constexpr float half = 0.45f;
    each(0, 3, [&](float row) {
        each(0, 4 - static_cast<int>(row), [&](float i) {
            const float shade = 1 + 0.2f * noise(static_cast<std::uint64_t>(7 * row + i));
            const Vec3 place{-14 + (i + row / 2) * 2.15f * half, half * (1 + 2 * row), 38};
            site.add("Crate", loose(box(place, splat(half), {0.42f * shade, 0.24f * shade, 0.09f * shade}), 14));
        });
    });
    site.sign({-12, 4.8f, 38}, "crates");
}

void add_poles(Builder& site) {
    each(0, 4, [&](float i) { site.add("Pole", post({-26, 0, 20 + 15 * i}, 0.16f, 4.5f, yellow)); });
    site.sign({-26, 5.4f, 35}, "poles");
}

void add_surfaces(Builder& site) {
    constexpr std::array<std::pair<Surface, Color>, 8> lanes{{{Surface::ice, {0.42f, 0.62f, 0.78f}},
                                                              {Surface::snow, {0.82f, 0.85f, 0.9f}},
                                                              {Surface::wet, {0.03f, 0.045f, 0.075f}},
                                                              {Surface::concrete, concrete},
                                                              {Surface::gravel, {0.25f, 0.23f, 0.2f}},
                                                              {Surface::dirt, earth},
                                                              {Surface::sand, sand},
                                                              {Surface::grass, {0.1f, 0.26f, 0.05f}}}};
    float x = -60;
    for (const auto& [surface, color] : lanes) {
        site.pave({x, 96}, {x + 15, ring_front - road_half_width}, color, surface);
        site.sign({x + 7.5f, 2, 100}, enum_name(surface));
        x += 15;
    }
}

void add_roads(Builder& site) {
    constexpr float w = road_half_width;
    site.pave({-60, ring_back + w}, {60, 96}, tarmac, Surface::asphalt);
    for (const float x : {-ring_side, ring_side}) {
        site.pave({x - w, ring_back + w}, {x + w, ring_front - w}, tarmac, Surface::asphalt);
        each(0, 15, [&](float i) { site.paint(x, ring_back + 16 + 12 * i, 0.08f, 2); });
    }
    for (const float z : {ring_back, ring_front}) {
        site.pave({-ring_side - w, z - w}, {ring_side + w, z + w}, tarmac, Surface::asphalt);
        each(-6, 6, [&](float i) { site.paint(12 * i, z, 2, 0.08f); });
    }
}

void add_traffic(Builder& site) {
    constexpr std::array<Color, 5> paints{
        {{0.05f, 0.15f, 0.6f}, {0.75f, 0.75f, 0.75f}, {0.7f, 0.5f, 0.04f}, {0.04f, 0.33f, 0.14f}, {0.05f, 0.4f, 0.5f}}};
    constexpr float lane = 2.5f;
    std::vector<Vec3> lap{{ring_side - lane, 0, ring_back + lane},
                          {ring_side - lane, 0, ring_front - lane},
                          {lane - ring_side, 0, ring_front - lane},
                          {lane - ring_side, 0, ring_back + lane}};
    for (std::size_t i = 0; i < lap.size(); ++i) {
        const Vec3 way = lap[1] - lap[0];
        Components car =
            scenes::sedan({lap[0] + way * 0.4f + Vec3{0, scenes::ride_height, 0}, about_y(std::atan2(way.x, way.z))});
        car.mesh_renderer->base_color = paints[i];
        car.vehicle.reset();
        car.car_drive = CarDrive{.keyboard_controlled = false};
        car.contact_impulse = ContactImpulse{.footprint = FootprintShape::capsule};
        car.stand_in.emplace();
        car.soft_body.emplace();
        car.path_driver = PathDriver{.points = lap, .speed = 13, .loop = true, .corner_cut = 2.5f};
        site.add("Traffic", car);
        std::ranges::rotate(lap, lap.begin() + 1);
    }
    Components parked = scenes::sedan({{-38, scenes::ride_height, 48}, about_y(pi / 2)});
    parked.mesh_renderer->base_color = paints.back();
    parked.soft_body.emplace();
    site.add("Parked", parked);
    site.sign({-ring_side, 3, 60}, "traffic");
}

void add_shore(Builder& site) {
    constexpr float sea_bed = -12;
    site.add("Beach", slope({shore_side, -0.02f, 40}, {shore_side + 16, -3.2f, 40}, 22, sand, Surface::sand));
    site.pave({60, 34}, {ring_side - road_half_width, 46}, tarmac, Surface::asphalt);
    site.pave({ring_side + road_half_width, 18}, {shore_side, 62}, sand, Surface::sand);
    site.add("SeaBed",
             {.transform = Transform3D{{0, sea_bed - 1, 0}},
              .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{{2000, 1, 2000}}, .surface = Surface::sand}});
    site.add("Boat", {.transform = Transform3D{Playground::mooring + Vec3{14, 0, 60}},
                      .damage = VehicleDamage{},
                      .deformable_mesh = DeformableMesh{},
                      .vessel = vessel_preset(VesselPreset::motorboat)});
    site.add("Speedboat", {.transform = Transform3D{Playground::mooring + Vec3{22, 0, 60}},
                           .damage = VehicleDamage{},
                           .deformable_mesh = DeformableMesh{},
                           .vessel = vessel_preset(VesselPreset::speedboat)});
    each(0, 5, [&](float i) {
        const Vec3 foot = Playground::mooring + Vec3{is_even(i) ? 7.0f : -7.0f, -3, 25 + 30 * i};
        site.add("Beacon", post(foot, 0.25f, 5.5f, is_even(i) ? red : Color{0.03f, 0.45f, 0.12f}));
    });
    site.sign({shore_side, 3, 40}, "water");
    // It comes last, so that what lies on it is drawn first and hides it.
    site.pave({-shore_side, shore_back}, {shore_side, shore_front}, lawn, Surface::grass, -0.02f, -sea_bed);
}

void add_trees(Builder& site) {
    std::uint64_t seed = 0;
    const auto plant = [&](float x, float z) {
        const float size = 1 + 0.3f * noise(++seed);
        const Vec3 foot{x + 3 * noise(seed + 100), 0, z + 4 * noise(seed + 200)};
        site.add("Tree", post(foot, 0.25f * size, 3.5f * size, bark));
        Components crown = look("sphere", foot + Vec3{0, 5.2f * size, 0}, Vec3{2.3f, 2.8f, 2.3f} * size,
                                {0.05f * size, 0.17f, 0.035f / size});
        site.add("Crown", crown);
    };
    each(-4, 4, [&](float i) { plant(21 * i, ring_front + 16); });
    each(0, 3, [&](float i) {
        plant(-68, 40 * i);
        plant(68, 10 + 47 * i);
    });
}

} // namespace

Result<std::vector<Sign>> add_playground(World& world) {
    WorldConfig config = world.config();
    config.water_level = Playground::water_level;
    CRUMPLE_TRY(world.configure(config));
    Builder site(world);
    for (const auto add :
         {add_wall, add_ramps, add_kerbs, add_slalom, add_tank_course, add_drift_circle, add_trail, add_truck,
          add_crates, add_poles, add_trees, add_surfaces, add_roads, add_shore, add_traffic}) {
        add(site);
    }
    return site.finish();
}

} // namespace crumple::play
