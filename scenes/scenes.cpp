#include "scenes/scenes.hpp"

#include "assets/baking.hpp"
#include "assets/builtin.hpp"
#include "core/elementary.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/mass.hpp"
#include "core/vector.hpp"
#include "models/vehicle/axle.hpp"
#include "scenes/start.hpp"
#include "tools/rig/fastenings.hpp"
#include "tools/rig/hull.hpp"

#include <fmt/format.h>

namespace crumple::scenes {
namespace {

struct SedanPart {
    std::string node;
    DetachablePart part;
    Vec3 center;
};

/// The boxes are those of the model's nodes.
std::vector<SedanPart> bumpers_and_hood() {
    const DetachablePart bumper{.half_extents{0.89f, 0.2f, 0.265f}, .mass = 9};
    const DetachablePart hood{
        .half_extents{0.72f, 0.1f, 0.49f},
        .mass = 12,
        .break_force = 1.3e6f,
        .break_impulse = 3e4f,
        .reach = 1.5f,
        .hinge = PartHinge{.anchor{0, 0.08f, -0.49f}, .axis{-1, 0, 0}, .max_angle = 0.6f, .latch = 0.45f}};
    return {{"BumperFront", bumper, {0, -0.395f, 1.89f}},
            {"BumperRear", bumper, {0, -0.37f, -1.89f}},
            {"Hood", hood, {0, 0.07f, 1.47f}}};
}

/// Held on as rigging would hold them.
std::vector<SedanPart> hinged_panels(const rig::Assembly& car) {
    using enum rig::PartKind;
    const Model model = *assets::builtin_model("car_body");
    std::vector<SedanPart> panels;
    for (const auto& [name, kind] :
         std::initializer_list<std::pair<std::string, rig::PartKind>>{{"BumperFront", bumper},
                                                                      {"BumperRear", bumper},
                                                                      {"Hood", hood},
                                                                      {"DoorFrontLeft", door},
                                                                      {"DoorFrontRight", door},
                                                                      {"DoorRearLeft", door},
                                                                      {"DoorRearRight", door},
                                                                      {"BootLid", boot}}) {
        std::vector<Vec3> points;
        for (const std::uint32_t mesh : std::ranges::find(model.nodes, name, &Node::name)->meshes) {
            std::ranges::copy(model.meshes[mesh].positions, std::back_inserter(points));
        }
        panels.push_back({name, *rig::fasten(kind, points, rig::mass_of(car), rig::safe_floor(car).height),
                          center(assets::bounds_of(points))});
    }
    return panels;
}

rig::Assembly bare_sedan(Color color) {
    rig::Assembly car{
        .body = sedan({}), .bounds{{-0.9f, -0.6f, -2.155f}, {0.9f, 0.63f, 2.155f}}, .ground = -ride_height};
    car.body.mesh_renderer->base_color = color;
    car.body.vehicle->overrides.emplace();
    return car;
}

void add_sedan_parts(rig::Assembly& car, const std::vector<SedanPart>& pieces) {
    MeshRenderer& whole = *car.body.mesh_renderer;
    for (const SedanPart& piece : pieces) {
        whole.hidden_nodes.push_back(piece.node);
        car.body.vehicle->overrides->mass -= piece.part.mass;
        const MeshRenderer look{
            .model = whole.model, .base_color = whole.base_color, .nodes{piece.node}, .placement{-piece.center}};
        car.parts.push_back({piece.node,
                             {.transform = Transform3D{piece.center},
                              .mesh_renderer = look,
                              .deformable_mesh = DeformableMesh{},
                              .part = piece.part}});
    }
}

} // namespace

Components block(Vec3 center, Vec3 half_extents, Quat rotation) {
    return {.transform = Transform3D{center, rotation, half_extents * 2},
            .mesh_renderer = MeshRenderer{"builtin:cube", Color{0.42f, 0.42f, 0.4f, 1}},
            .body = Body{.kind = BodyKind::fixed, .shape = BoxShape{half_extents}}};
}

Components floor(float half_size, Surface surface) {
    Components ground = block({0, -0.5f, 0}, {half_size, 0.5f, half_size});
    ground.mesh_renderer->base_color = Color{0.2f, 0.2f, 0.21f, 1};
    ground.body->surface = surface;
    return ground;
}

Components sedan(const Pose& pose) {
    return {.transform = Transform3D{pose.position, pose.rotation},
            .mesh_renderer = MeshRenderer{"builtin:car_body", sedan_paint},
            .vehicle = Vehicle{},
            .damage = VehicleDamage{},
            .deformable_mesh = DeformableMesh{}};
}

float ride_height_of(const VehicleDesc& desc) {
    float height = 0;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        height = std::max(height, vehicle::axle_of(desc, i).radius - vehicle::hub_at_rest(desc, i).y);
    }
    return height;
}

Components standing(VehiclePreset preset, const Pose& place, Color paint) {
    const VehicleDesc desc = vehicle_preset(preset);
    Components made = sedan(place * Pose{{0, ride_height_of(desc), 0}});
    made.vehicle = {.preset = preset, .color = paint};
    made.mesh_renderer->base_color = paint;
    if (desc.steering_head || desc.tracks || preset == VehiclePreset::truck || preset == VehiclePreset::semi_trailer) {
        made.mesh_renderer.reset();
    } else if (preset == VehiclePreset::offroad) {
        made.mesh_renderer->placement = {.position{0, 0.06f, 0}, .scale{1.04f, 1.25f, 1.077f}};
    }
    return made;
}

rig::Assembly sedan_with_three_parts(Color color) {
    rig::Assembly car = bare_sedan(color);
    add_sedan_parts(car, bumpers_and_hood());
    return car;
}

rig::Assembly sedan_with_parts(Color color) {
    rig::Assembly car = bare_sedan(color);
    add_sedan_parts(car, hinged_panels(car));
    // Its engine is in front. The crash tests were calibrated with these figures.
    VehicleDesc& rest = *car.body.vehicle->overrides;
    const Mat3 box = solid_box(0.95f * rest.mass, rest.chassis_half_extents).inertia;
    rest.inertia = {box.x.x, box.y.y, box.z.z};
    rest.center_of_mass = {0, -rest.com_drop - 0.022f, 0.124f};
    return car;
}

Result<Entity> spawn_sedan_with_parts(World& world, const std::string& name, const Pose& pose) {
    CRUMPLE_TRY_ASSIGN(const rig::Spawned car, rig::spawn(world, name, sedan_with_three_parts(), pose));
    return car.body;
}

float hill_height(float x, float z) { return 3 * math::sin(0.02f * x) * math::cos(0.015f * z); }

MeshShape hills(std::uint32_t cells, float cell_size) {
    MeshShape mesh;
    const std::uint32_t side = cells + 1;
    const auto coordinate = [&](std::uint32_t i) {
        return (static_cast<float>(i) - static_cast<float>(cells) / 2) * cell_size;
    };
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const float x = coordinate(column);
            const float z = coordinate(row);
            mesh.vertices.push_back({x, hill_height(x, z), z});
            if (const std::uint32_t corner = row * side + column; row < cells && column < cells) {
                mesh.indices.insert(mesh.indices.end(),
                                    {corner, corner + side, corner + 1, corner + 1, corner + side, corner + side + 1});
            }
        }
    }
    return mesh;
}

std::vector<Pose> fleet_poses(std::size_t count, float spacing, Vec2 middle, float height) {
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<float>(count))));
    const auto coordinate = [&](std::size_t i) {
        return (static_cast<float>(i) - static_cast<float>(columns - 1) / 2) * spacing;
    };
    std::vector<Pose> poses;
    for (std::size_t i = 0; i < count; ++i) {
        const float x = middle.x + coordinate(i % columns);
        const float z = middle.y + coordinate(i / columns);
        const float rise_x = (hill_height(x + 1, z) - hill_height(x - 1, z)) / 2;
        const float rise_z = (hill_height(x, z + 1) - hill_height(x, z - 1)) / 2;
        poses.push_back({{x, hill_height(x, z) + height, z}, normalized(Quat{-rise_z / 2, 0, rise_x / 2, 1})});
    }
    return poses;
}

std::vector<Start> pileup_starts(std::size_t count) {
    constexpr float inner_radius = 14; // m
    constexpr float ring_spacing = 9;  // m
    constexpr float gap = 7;           // m, along a ring
    constexpr float speed = 16;        // m/s
    std::vector<Start> starts;
    for (float radius = inner_radius; starts.size() < count; radius += ring_spacing) {
        const float places = std::floor(2 * pi * radius / gap);
        for (int place = 0; static_cast<float>(place) < places && starts.size() < count; ++place) {
            const Quat heading = rotation_about({0, 1, 0}, 2 * pi * static_cast<float>(place) / places + radius);
            starts.push_back({{heading * Vec3{0, ride_height, -radius}, heading},
                              speed,
                              {.throttle = 1, .steer = 0.05f * noise(starts.size()), .analog = true}});
        }
    }
    return starts;
}

Result<std::vector<Entity>> spawn_pileup(World& world, std::size_t count) {
    CRUMPLE_TRY(world.spawn("Floor", floor()));
    std::vector<Entity> cars;
    for (const auto& [pose, speed, input] : pileup_starts(count)) {
        CRUMPLE_TRY_ASSIGN(const Entity car, spawn_sedan_with_parts(world, fmt::format("Car{}", cars.size()), pose));
        CRUMPLE_TRY(world.set_input(car, input));
        CRUMPLE_TRY(world.set_velocity(car, pose.rotation * Vec3{0, 0, speed}));
        cars.push_back(car);
    }
    return cars;
}

} // namespace crumple::scenes
