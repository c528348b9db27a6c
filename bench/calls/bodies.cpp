// The topics of `calls` that have no vehicles.
#include "actions.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "io/json.hpp"
#include "scenes/scenes.hpp"
#include "topics.hpp"

#include <fmt/ranges.h>

namespace crumple::bench {
namespace {

constexpr float crate_spacing = 3; // m

/// Each has a size of its own, and stands somewhere in its square of a yard.
std::string crate(std::size_t index, std::size_t count, float lift, Dice& dice) {
    const Vec3 half_extents = splat(0.4f) + dice.within(splat(0.15f));
    const Vec3 square = square_place(index, count, {crate_spacing, crate_spacing});
    return fmt::format(R"({{"Transform3D": {{"position": {}}}, )"
                       R"("Body": {{"kind": "Dynamic", "shape": {{"Box": {{"half_extents": {}}}}}}}}})",
                       json_of(square + dice.within({0.8f, 0, 0.8f}) + Vec3{0, half_extents.y + lift, 0}),
                       json_of(half_extents));
}

CrumpleVec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }

void add_edits(const World& world, Dice& dice, Job& job) {
    const auto add = [&](const char* name, const std::function<Action(std::size_t)>& action) {
        job.workloads.push_back(for_each(name, "crate", job.size, action));
        job.workloads.back().rounds = 3;
    };
    add("spawn",
        [&](std::size_t i) { return spawn_action(world, fmt::format("n{}", i), crate(i, job.size, 2, dice)); });
    add("despawn", [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.despawn")},
                [=](CppClient& client) { return client.world.despawn(client.subjects[i]); },
                [=](CClient& client) { return crumple_despawn(client.world, client.subjects[i]); }};
    });
    add("move", [&](std::size_t i) -> Action {
        const Vec3 place = square_place(i, job.size, {crate_spacing, crate_spacing}) + Vec3{1, 5, 1};
        const auto moved = std::make_shared<const Components>(Components{.transform = Transform3D{place}});
        return {{command_on(i, "space3d.set",
                            fmt::format(R"(, "components": {{"Transform3D": {{"position": {}}}}})", json_of(place)))},
                [=](CppClient& client) { return client.world.set(client.subjects[i], *moved); }};
    });
    add("set-velocity", [&](std::size_t i) -> Action {
        const Vec3 v = dice.within(splat(5));
        return {{command_on(i, "space3d.set_velocity", R"(, "linear": )" + json_of(v))},
                [=](CppClient& client) { return client.world.set_velocity(client.subjects[i], v); },
                [=, linear = to_c(v), angular = CrumpleVec3{}](CClient& client) {
                    return crumple_set_velocity(client.world, client.subjects[i], &linear, &angular);
                }};
    });
    add("impulse", [&](std::size_t i) -> Action {
        const Vec3 v = dice.within(splat(500));
        return {{command_on(i, "space3d.apply_impulse", R"(, "impulse": )" + json_of(v))},
                [=](CppClient& client) { return client.world.apply_impulse(client.subjects[i], v); },
                [=, impulse = to_c(v)](CClient& client) {
                    return crumple_apply_impulse(client.world, client.subjects[i], &impulse, nullptr);
                }};
    });
    // From the last to the first, which is the hard order for a sorted list.
    add("force", [&](std::size_t index) -> Action {
        const std::size_t i = job.size - 1 - index;
        const Vec3 v = dice.within(splat(500));
        return {{command_on(i, "space3d.apply_force", R"(, "force": )" + json_of(v))},
                [=](CppClient& client) { return client.world.apply_force(client.subjects[i], v); },
                [=, force = to_c(v)](CClient& client) {
                    return crumple_apply_force(client.world, client.subjects[i], &force, nullptr);
                }};
    });
    add("set-layers", [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.set_layers", R"(, "layer": 2, "collides_with": 7)")},
                [=](CppClient& client) { return client.world.set_layers(client.subjects[i], 2, 7); },
                [=](CClient& client) { return crumple_set_layers(client.world, client.subjects[i], 2, 7); }};
    });
    add("set-tags", [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.set_tags", R"(, "tags": ["loot"])")},
                [=](CppClient& client) { return client.world.set_tags(client.subjects[i], {"loot"}); }};
    });
    add("get", [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.get")},
                [=](CppClient& client) { return status_of(client.world.state(client.subjects[i])); },
                [=](CClient& client) {
                    CrumpleMotion motion{sizeof motion};
                    return crumple_get_motions(client.world, &client.subjects[i], 1, &motion);
                }};
    });
}

void add_readings(Job& job) {
    const auto add = [&](const char* name, const Action& action) {
        job.workloads.push_back(repeated(name, "crate", job.size, action, 3));
    };
    std::vector<std::string> names;
    names.reserve(job.size);
    for (std::size_t i = 0; i < job.size; ++i) {
        names.push_back(quote(subject_name(i)));
    }
    add("poses", {{{"space3d.poses", fmt::format(R"({{"entities": [{}]}})", fmt::join(names, ", "))}},
                  [poses = std::vector<Pose>(job.size)](CppClient& client) mutable {
                      return client.world.poses(client.subjects, poses);
                  },
                  [poses = std::vector<CrumplePose>(job.size)](CClient& client) mutable {
                      return crumple_get_poses(client.world, client.subjects.data(), client.count(), poses.data());
                  }});
    const DVec3 origin{5000, 0, -3000};
    job.workloads.push_back(
        repeated("move-origin", "crate", job.size,
                 {{{"space3d.move_origin", fmt::format(R"({{"origin": [{}, {}, {}]}})", origin.x, origin.y, origin.z)}},
                  [=](CppClient& client) { return client.world.move_origin(origin); },
                  [to = CrumpleDVec3{origin.x, origin.y, origin.z}](CClient& client) {
                      return crumple_move_origin(client.world, &to);
                  }}));
}

/// As many queries as there are crates, each among them.
void add_queries(Dice& dice, Job& job) {
    constexpr float reach = 20;    // m
    constexpr float radius = 0.5f; // m
    const float half_side = crate_spacing * std::sqrt(static_cast<float>(job.size)) / 2;
    std::vector<Ray> rays;
    std::vector<ShapeCast> casts;
    std::vector<PlacedShape> balls;
    std::vector<CrumpleRay> c_rays;
    std::vector<CrumpleShapeQuery> c_balls;
    std::vector<std::string> json_rays;
    std::vector<std::string> json_casts;
    std::vector<std::string> json_balls;
    for (std::size_t i = 0; i < job.size; ++i) {
        const Vec3 from = dice.within({half_side, 0.3f, half_side}) + Vec3{0, 1, 0};
        const Vec3 way = dice.within({1, 0.1f, 1}) - Vec3{0, 0.11f, 0};
        rays.push_back({from, way, reach});
        casts.push_back({SphereShape{radius}, from, {}, way, reach});
        balls.push_back({SphereShape{radius}, from});
        c_rays.push_back({sizeof(CrumpleRay), to_c(from), to_c(way), reach});
        c_balls.push_back({.size = sizeof(CrumpleShapeQuery),
                           .shape = CRUMPLE_SHAPE_SPHERE,
                           .radius = radius,
                           .pose{to_c(from), {0, 0, 0, 1}},
                           .direction = to_c(way),
                           .max_distance = reach});
        const std::string ball =
            fmt::format(R"("shape": {{"Sphere": {{"radius": {}}}}}, "position": {})", radius, json_of(from));
        const std::string path = fmt::format(R"("direction": {}, "max_distance": {})", json_of(way), reach);
        json_rays.push_back(fmt::format(R"({{"origin": {}, {}}})", json_of(from), path));
        json_casts.push_back(fmt::format("{{{}, {}}}", ball, path));
        json_balls.push_back(fmt::format("{{{}}}", ball));
    }
    const auto batch = [](const char* name, const char* key, const std::vector<std::string>& items) {
        return std::vector<Command>{{name, fmt::format(R"({{"{}": [{}]}})", key, fmt::join(items, ", "))}};
    };
    const auto add = [&](const char* name, const char* unit, const Action& action) {
        job.workloads.emplace_back(repeated(name, unit, job.size, action)).rounds = 3;
    };
    std::vector<RayHit> hits(job.size);
    std::vector<CrumpleHit> c_hits(job.size, {sizeof(CrumpleHit)});
    job.workloads.push_back(for_each("raycast", "ray", job.size, [&](std::size_t i) -> Action {
        return {{{"space3d.raycast", json_rays[i]}},
                [ray = rays[i]](CppClient& client) { return status_of(client.world.raycast(ray)); },
                [ray = c_rays[i]](CClient& client) {
                    CrumpleHit hit{sizeof hit};
                    return crumple_raycasts(client.world, &ray, 1, nullptr, &hit);
                }};
    }));
    add("raycasts", "ray",
        {batch("space3d.raycasts", "rays", json_rays),
         [=](CppClient& client) mutable { return client.world.raycasts(rays, hits); },
         [=](CClient& client) mutable {
             return crumple_raycasts(client.world, c_rays.data(), client.count(), nullptr, c_hits.data());
         }});
    add("shape-casts", "cast",
        {batch("space3d.shape_casts", "casts", json_casts),
         [=](CppClient& client) mutable { return client.world.shape_casts(casts, hits); },
         [=](CClient& client) mutable {
             return crumple_shape_casts(client.world, c_balls.data(), client.count(), nullptr, c_hits.data());
         }});
    add("overlaps", "shape",
        {batch("space3d.overlaps", "shapes", json_balls),
         [=, found = std::vector<std::vector<Entity>>(job.size)](CppClient& client) mutable {
             return client.world.overlaps(balls, found);
         },
         [=, found = std::vector<CrumpleOverlap>(job.size, {sizeof(CrumpleOverlap)})](CClient& client) mutable {
             std::uint32_t count = 0;
             return crumple_overlaps(client.world, c_balls.data(), client.count(), nullptr, found.data(),
                                     client.count(), &count);
         }});
}

} // namespace

Status prepare_crates(World& world, Job& job) {
    Dice dice(1);
    CRUMPLE_TRY(world.spawn("Floor", scenes::floor()));
    CppClient client{std::move(world)};
    for (job.subjects = 0; job.subjects < job.size; ++job.subjects) {
        const std::string components = crate(job.subjects, job.size, 0, dice);
        CRUMPLE_TRY(spawn_action(client.world, subject_name(job.subjects), components).cpp(client));
    }
    world = std::move(client.world);
    CRUMPLE_TRY(world.step(60)); // They fall asleep.

    job.workloads.push_back(stepping("crate", job.size));
    // What a game with rollback does in every frame, here after a small change.
    for (const auto& [name, action] :
         {std::pair{"spawn-and-hash", hash_action()}, {"spawn-and-rollback", rollback_action()}}) {
        constexpr std::size_t frames = 10;
        Workload& workload = job.workloads.emplace_back(Workload{name, "crate and frame", frames * job.size});
        for (std::size_t i = 0; i < frames; ++i) {
            workload.actions.push_back(spawn_action(world, fmt::format("n{}", i), crate(i, job.size, 2, dice)));
            workload.actions.push_back(action);
        }
    }
    add_edits(world, dice, job);
    add_readings(job);
    add_queries(dice, job);
    return add_history_workloads(world, "crate", job);
}

Status prepare_chains(World& world, Job& job) {
    constexpr std::size_t links = 10;
    Dice dice(2);
    Entity above;
    for (job.subjects = 0; job.subjects < job.size; ++job.subjects) {
        const std::size_t link = job.subjects % links;
        const Vec3 top = square_place(job.subjects / links, job.size / links, {12, 12});
        const Components components{
            .transform = Transform3D{top - Vec3{0, 0.5f * static_cast<float>(link), 0}},
            .body = Body{.kind = BodyKind::dynamic, .shape = BoxShape{{0.1f, 0.2f, 0.1f}}},
            .joint = Joint{.kind = JointKind::ball, .other = link == 0 ? Entity{} : above, .anchor{0, 0.25f, 0}}};
        CRUMPLE_TRY_ASSIGN(above, world.spawn(subject_name(job.subjects), components));
        CRUMPLE_TRY(world.set_velocity(above, dice.within({2, 0, 2})));
    }
    job.workloads.push_back(stepping("link", job.size, 5));
    job.workloads.push_back(for_each("joint-state", "link", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.joint.state")},
                [=](CppClient& client) { return status_of(client.world.joint_state(client.subjects[i])); }};
    }));
    job.workloads.push_back(repeated("hash", "link", job.size, hash_action(), 5));
    job.workloads.push_back(for_each("despawn", "link", job.size, [](std::size_t i) -> Action {
        return {{command_on(i, "space3d.despawn")},
                [=](CppClient& client) { return client.world.despawn(client.subjects[i]); },
                [=](CClient& client) { return crumple_despawn(client.world, client.subjects[i]); }};
    }));
    job.workloads.back().rounds = 1;
    return {};
}

Status save_hills(const std::string& path, std::uint32_t cells, float cell_size, float roughness) {
    Dice dice(3);
    MeshShape hills = scenes::hills(cells, cell_size);
    for (Vec3& vertex : hills.vertices) {
        vertex.y += dice.between(-roughness, roughness);
    }
    Model model{.nodes{{.name = "Hills", .meshes{0}}}, .materials{{.name = "Ground"}}};
    model.meshes.push_back({.positions = std::move(hills.vertices), .indices = std::move(hills.indices)});
    return save_glb(model, path);
}

Status prepare_track(World& world, Job& job) {
    const std::string path = job.file("track.glb");
    const std::string scenery = job.file("scenery.glb");
    const auto cells = static_cast<std::uint32_t>(std::sqrt(job.size / 2));
    CRUMPLE_TRY(save_hills(path, cells, 1, 0.01f));
    CRUMPLE_TRY(save_hills(scenery, cells, 1, 0.02f));
    const Action with_road{{{"space3d.spawn_track", fmt::format(R"({{"name": "Track", "path": {}}})", quote(path))}},
                           [=](CppClient& client) { return status_of(client.world.spawn_track("Track", path)); }};
    const Action bare = spawn_action(
        world, "Track",
        fmt::format(R"({{"Body": {{"kind": "Fixed", "shape": {{"Model": {{"path": {}}}}}}}}})", quote(scenery)));
    // The world keeps what it has read, so a second round would do nothing.
    job.workloads.emplace_back(repeated("load", "triangle", job.size, bare)).rounds = 1;
    job.workloads.emplace_back(repeated("load-and-find-road", "triangle", job.size, with_road)).rounds = 1;
    return {};
}

Status prepare_terrain(World& world, Job& job) {
    Dice dice(4);
    const auto columns = static_cast<std::size_t>(std::sqrt(job.size));
    std::vector<float> heights(columns * columns);
    std::ranges::generate(heights, [&] { return dice.between(0, 2); });
    const std::string components = fmt::format(
        R"({{"Body": {{"kind": "Fixed", "shape": {{"HeightField": {{"columns": {}, "heights": [{}]}}}}}}}})", columns,
        fmt::join(heights, ", "));
    job.workloads.emplace_back(repeated("spawn", "height", heights.size(), spawn_action(world, "Terrain", components)))
        .rounds = 1;
    return {};
}

} // namespace crumple::bench
