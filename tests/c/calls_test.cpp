// The C interface gives what the C++ one does.
#include "c/scene.hpp"
#include "io/file.hpp"
#include "models/vehicle/fields.hpp"
#include "physics/fields.hpp"
#include "support/patterns.hpp"
#include "world/fields.hpp"

#include <crumple/control.hpp>

#include <array>
#include <cstring>
#include <map>
#include <thread>

namespace crumple::test {
namespace {

using testing::HasSubstr;

// The same scene in this program's own copy of the library.
struct Twin {
    World world = must(World::create());
    Entity car;

    Twin() {
        Controller(world).run(load_command());
        car = must(world.find("Car"));
    }

    void drive(std::uint32_t frames, float steer = 0) {
        must(world.set_input(car, {.throttle = 1, .steer = steer}));
        must(world.step(frames));
    }
};

template <class A, class B> bool same_bytes(const A& a, const B& b) {
    return std::bit_cast<std::array<char, sizeof a>>(a) == std::bit_cast<std::array<char, sizeof b>>(b);
}

std::string header() { return must(read_text_file(source_path("include/crumple/crumple.h"))); }

std::string constant_for(std::string_view name) {
    const std::map<std::string_view, std::string_view> renamed{{"contactImpulse.bumped", "bumped"},
                                                               {"contactImpulse.touched", "first_touched"}};
    std::string text(renamed.contains(name) ? renamed.at(name) : name);
    std::ranges::transform(text, text.begin(),
                           [](char c) { return c == ':' ? '_' : static_cast<char>(std::toupper(c)); });
    return text;
}

// After `skipped` bytes, a C struct has the fields of a table in order, in four bytes for each number.
void expect_fields(const void* in_c, std::size_t skipped, std::size_t size, const Type& type, const void* in_cpp) {
    const std::string text = header();
    const char* place = static_cast<const char*>(in_c) + skipped;
    std::size_t declared = text.find("struct Crumple" + std::string(type.name.substr(0, 5)));
    for (const Field& field : type.fields) {
        const Type& kind = field.type();
        if (kind.kind == Kind::list) {
            continue;
        }
        if (kind.kind == Kind::entity) { // It has tests of its own.
            place += sizeof(CrumpleEntity);
            continue;
        }
        const void* value = field.in(in_cpp);
        std::int32_t whole = 0;
        if (kind.kind == Kind::boolean || kind.get) {
            whole =
                kind.get ? static_cast<std::int32_t>(kind.get(value)) : std::int32_t{*static_cast<const bool*>(value)};
            value = &whole;
        }
        const std::size_t bytes = 4 * (kind.kind == Kind::tuple ? kind.size : 1);
        EXPECT_EQ(std::memcmp(place, value, bytes), 0) << field.name;
        place += bytes;
        declared = text.find(" " + std::string(field.name), declared);
        ASSERT_NE(declared, std::string::npos) << field.name;
    }
    EXPECT_EQ(place, static_cast<const char*>(in_c) + size);
}

TEST(C, positions_and_events_follow_the_origin) {
    const CScene scene;
    ok(crumple_command(scene.world, R"({"command": "space3d.set", "params": {"entity": "Car", "components": {
        "Joints": [null, {"break_force": 10}]}}})",
                       nullptr));
    scene.drive(400);
    const auto events = list_of<CrumpleEvent>(crumple_get_events, scene.world);
    const float z = scene.of_car(crumple_get_telemetry).position.z;
    const CrumpleDVec3 moved{0.1, 0, 100};
    ok(crumple_move_origin(scene.world, &moved));
    CrumpleDVec3 origin{};
    ok(crumple_get_origin(scene.world, &origin));
    EXPECT_EQ(origin.x, 0.1);
    EXPECT_NEAR(scene.of_car(crumple_get_telemetry).position.z, z - 100, 1e-4f);
    EXPECT_EQ(events.at(0).joint, 1);
    ASSERT_EQ(events.at(1).kind, CRUMPLE_EVENT_VEHICLE_IMPACT);
    EXPECT_NEAR(list_of<CrumpleEvent>(crumple_get_events, scene.world).at(1).point.z, events[1].point.z - 100, 1e-4f);
    EXPECT_TRUE(refused(crumple_move_origin(scene.world, nullptr), CRUMPLE_E_ARGUMENT, "origin"));
}

TEST(C, the_constants_are_those_of_the_tables) {
    const std::string text = header();
    for (const auto& [prefix, type] :
         {std::pair{"CRUMPLE_EVENT_", &type_of<EventKind>()}, std::pair{"CRUMPLE_SURFACE_", &type_of<Surface>()}}) {
        for (std::size_t i = 0; i < type->names.size(); ++i) {
            const std::string constant = prefix + constant_for(type->names[i]) + " = " + std::to_string(i);
            EXPECT_TRUE(text.find(constant + ",") != std::string::npos ||
                        text.find(constant + "\n") != std::string::npos)
                << constant;
        }
    }
    // Past the last code, the name is that of `unsupported` again.
    for (int status = 1;
         status == CRUMPLE_E_UNSUPPORTED || crumple_status_name(status) != to_string(ErrorCode::unsupported);
         ++status) {
        const std::string constant =
            "CRUMPLE_" + std::string(crumple_status_name(status)) + " = " + std::to_string(status) + ",";
        EXPECT_NE(text.find(constant), std::string::npos) << constant;
    }
}

TEST(C, every_field_of_the_telemetry_and_the_wheels_is_that_of_the_cpp_world) {
    const CScene scene;
    Twin twin;
    scene.drive(150, 0.4f);
    twin.drive(150, 0.4f);
    EXPECT_EQ(scene.hash(), twin.world.hash());

    const Telemetry expected = must(twin.world.telemetry(twin.car));
    const CrumpleTelemetry telemetry = scene.of_car(crumple_get_telemetry);
    EXPECT_GT(telemetry.speed, 5);
    expect_fields(&telemetry, offsetof(CrumpleTelemetry, position), sizeof telemetry, type_of<Telemetry>(), &expected);

    const std::array cars{scene.car, scene.car};
    const auto wheels = list_of<CrumpleWheel>(crumple_get_wheels, scene.world, cars.data(), 2);
    ASSERT_EQ(wheels.size(), 2 * telemetry.wheel_count);
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        expect_fields(&wheels[i], 4, sizeof wheels[i], type_of<WheelTelemetry>(), &expected.wheels[i % 4]);
    }

    const EntityState state = must(twin.world.state(twin.car));
    const CrumpleMotion motion = scene.of_car(crumple_get_motions);
    CrumplePose pose{};
    ok(crumple_get_poses(scene.world, &scene.car, 1, &pose));
    EXPECT_TRUE(same_bytes(pose, Pose{state.position, state.rotation}));
    EXPECT_TRUE(same_bytes(motion.pose, pose));
    EXPECT_TRUE(same_bytes(motion.linear_velocity, state.linear_velocity));
    EXPECT_TRUE(same_bytes(motion.angular_velocity, state.angular_velocity));
}

TEST(C, every_field_of_an_input_arrives) {
    const CScene scene;
    Twin twin;
    const CrumpleInput input{sizeof input, 0.9f, 0.1f, -0.3f, 0.2f, 0.4f, 0, 1, 2, 1};
    ok(crumple_set_inputs(scene.world, &scene.car, 1, &input));
    must(twin.world.set_input(twin.car, {0.9f, 0.1f, -0.3f, 0.2f, 0.4f, 0, 2, true}));
    EXPECT_EQ(scene.hash(), twin.world.hash());
}

TEST(C, a_crash_gives_its_events_and_its_damage_even_after_a_command) {
    const CScene scene;
    Twin twin;
    scene.drive(360);
    twin.drive(360);
    ok(crumple_command(scene.world, R"({"command": "space3d.step"})", nullptr));

    const auto events = list_of<CrumpleEvent>(crumple_get_events, scene.world);
    ASSERT_EQ(events.size(), twin.world.events().size());
    const auto impact = std::ranges::find(events, CRUMPLE_EVENT_VEHICLE_IMPACT, &CrumpleEvent::kind);
    ASSERT_NE(impact, events.end());
    const Event& expected = twin.world.events()[impact - events.begin()];
    EXPECT_EQ(
        std::tuple(impact->frame, impact->speed, impact->depth, impact->force, impact->body_health, impact->point.z),
        std::tuple(expected.frame, expected.speed, expected.depth, expected.force, expected.body_health,
                   expected.point.z));
    EXPECT_EQ(impact->entity, scene.car);
    const char* name = nullptr;
    ok(crumple_get_name(scene.world, impact->other, &name));
    EXPECT_STREQ(name, "Wall");

    const CrumpleDamage damage = scene.of_car(crumple_get_damage);
    const DamageState state = must(twin.world.damage(twin.car));
    EXPECT_EQ(std::tuple(damage.body, damage.engine, damage.power, damage.deepest_dent, damage.parts_detached),
              std::tuple(state.body, state.engine, state.power, state.deepest_dent, state.parts_detached));
    EXPECT_EQ(list_of<CrumpleEntity>(crumple_get_entities, scene.world).size(), twin.world.entities().size());
}

TEST(C, gives_each_pane_and_where_it_broke) {
    const CScene scene;
    ok(crumple_command(scene.world, R"({"command": "space3d.damage.hit", "params": {"entity": "Car", "speed": 16}})",
                       nullptr));
    const auto panes = list_of<CrumplePane>(crumple_get_panes, scene.world, scene.car);
    const auto windscreen = std::ranges::find(panes, CRUMPLE_PANE_WINDSCREEN, &CrumplePane::kind);
    ASSERT_NE(windscreen, panes.end());
    EXPECT_STREQ(windscreen->name, "Glass.front");
    EXPECT_EQ(windscreen->entity, scene.car);
    EXPECT_EQ(windscreen->broken, 1U);
    EXPECT_GT(windscreen->origin.z, (windscreen->min.z + windscreen->max.z) / 2);
    EXPECT_LT(windscreen->origin.z, windscreen->max.z);
    EXPECT_EQ(std::ranges::min(panes, {}, [](const CrumplePane& pane) { return pane.min.z; }).broken, 0U);
}

TEST(C, a_crate_that_slides_gives_its_speed_power_and_surface_in_contacts_and_events) {
    const CScene scene;
    ok(crumple_command(scene.world, R"({"command": "space3d.spawn", "params": {"name": "Crate", "components": {
        "Transform3D": {"position": [20, 0.5, 0]}, "VehicleDamage": {}, "Body": {
        "shape": {"Box": {"half_extents": [0.5, 0.5, 0.5]}}, "mass": 100, "friction": 0.2, "surface": "metal"}}}})",
                       nullptr));
    ok(crumple_command(scene.world,
                       R"({"command": "space3d.set_velocity", "params": {"entity": "Crate", "linear": [10, 0, 0]}})",
                       nullptr));
    ok(crumple_step(scene.world, 30));

    const CrumpleContact contact = list_of<CrumpleContact>(crumple_get_contacts, scene.world).at(0);
    EXPECT_NEAR(contact.sliding_velocity.x, 9, 0.1f);
    EXPECT_NEAR(contact.power, 0.2f * 100 * 9.81f * 9, 30);
    EXPECT_EQ(contact.surface_b, CRUMPLE_SURFACE_METAL);
    const CrumpleEvent event = list_of<CrumpleEvent>(crumple_get_events, scene.world).at(0);
    EXPECT_EQ(std::tuple(event.kind, event.entity, event.surface),
              std::tuple(CRUMPLE_EVENT_BODY_SCRAPED, contact.b, CRUMPLE_SURFACE_METAL));
    EXPECT_NEAR(event.sliding_speed, 9.9f, 0.1f);
    EXPECT_NEAR(event.power, 0.2f * 100 * 9.81f * 9.9f, 50);
}

TEST(C, drawables_meshes_and_updates_are_those_of_the_cpp_world) {
    const CScene scene;
    Twin twin;
    scene.drive(360);
    twin.drive(360);
    const std::span<const Drawable> expected = twin.world.drawables();
    const auto drawables = list_of<CrumpleDrawable>(crumple_get_drawables, scene.world);
    ASSERT_EQ(drawables.size(), expected.size());
    for (std::size_t i = 0; i < drawables.size(); ++i) {
        const Model& model = *expected[i].model;
        EXPECT_TRUE(same_bytes(drawables[i].transform, expected[i].transform));
        EXPECT_TRUE(same_bytes(drawables[i].tint, expected[i].tint.value_or(Color{})));
        const auto materials = list_of<CrumpleMaterial>(crumple_get_materials, scene.world, drawables[i].model);
        std::uint64_t indices = 0;
        for (const CrumpleMesh& mesh : list_of<CrumpleMesh>(crumple_get_meshes, scene.world, drawables[i].model)) {
            indices += mesh.index_count;
            EXPECT_TRUE(same_bytes(mesh.positions[mesh.vertex_count - 1], model.meshes[mesh.mesh].positions.back()));
            EXPECT_EQ(materials.at(mesh.material).name, model.materials[model.meshes[mesh.mesh].material].name);
        }
        EXPECT_EQ(indices, 3 * model_info(model).triangles);
    }

    const auto updates = list_of<CrumpleMeshUpdate>(crumple_get_mesh_updates, scene.world);
    ASSERT_FALSE(updates.empty());
    for (const CrumpleMeshUpdate& update : updates) {
        EXPECT_EQ(update.deformed_id, drawables[update.drawable].deformed_id);
        const DeformedMesh& mesh =
            *std::ranges::find(expected[update.drawable].deformed, update.mesh, &DeformedMesh::mesh);
        ASSERT_EQ(std::tuple(update.version, update.first_changed, update.changed_count, update.vertex_count),
                  std::tuple(mesh.version, mesh.first_changed, mesh.changed_count, mesh.positions.size()));
        EXPECT_TRUE(std::ranges::equal(std::span(update.positions, update.vertex_count), mesh.positions,
                                       same_bytes<CrumpleVec3, Vec3>));
        EXPECT_TRUE(std::ranges::equal(std::span(update.normals, update.vertex_count), mesh.normals,
                                       same_bytes<CrumpleVec3, Vec3>));
    }
}

TEST(C, a_selection_lists_only_its_entities_and_can_leave_a_lattice_to_the_renderer) {
    const CScene scene;
    ok(crumple_command(scene.world, R"(
        {"command": "space3d.set", "params": {"entity": "Car", "components": {"Deformation": {}}}}
        {"command": "space3d.damage.hit", "params": {"entity": "Car", "speed": 8}})",
                       nullptr));
    const CrumpleDrawable floor = list_of<CrumpleDrawable>(crumple_get_drawables, scene.world).at(0);
    CrumpleDrawOptions options{.size = sizeof options, .only_entities = 1, .entities = &scene.car, .entity_count = 1};
    const auto updates = list_of<CrumpleMeshUpdate>(crumple_select_mesh_updates, scene.world, &options);
    const auto car = list_of<CrumpleDrawable>(crumple_select_drawables, scene.world, &options);
    ASSERT_EQ(car.size(), 5U + 12U) << "a body, its wheels and its panes";
    EXPECT_EQ(updates.at(0).deformed_id, car.at(updates.at(0).drawable).deformed_id);
    EXPECT_EQ(car[0].node_offsets, nullptr);
    EXPECT_NE(updates.at(0).wear, nullptr);
    EXPECT_NE(floor.entity, scene.car);
    EXPECT_FALSE(list_of<CrumpleMesh>(crumple_get_meshes, scene.world, floor.model).empty());

    options.gpu_lattices = 1;
    EXPECT_TRUE(list_of<CrumpleMeshUpdate>(crumple_select_mesh_updates, scene.world, &options).empty());
    const CrumpleDrawable body = list_of<CrumpleDrawable>(crumple_select_drawables, scene.world, &options).at(0);
    const std::size_t nodes = std::size_t{body.nodes_x} * body.nodes_y * body.nodes_z;
    const std::span offsets(body.node_offsets, nodes);
    EXPECT_NEAR(std::ranges::min(offsets, {}, &CrumpleVec3::z).z, -0.22f, 0.01f);
    EXPECT_GT(std::ranges::max(std::span(body.node_wear, nodes), {}, &CrumpleVec2::x).x, 0.2f);
    EXPECT_NE(list_of<CrumpleMesh>(crumple_get_meshes, scene.world, body.model).at(0).lattice_places, nullptr);
    EXPECT_GT(body.bent_mesh_count, 0U);

    const CrumpleEntity none = 0;
    options.entities = &none;
    std::uint32_t count = 0;
    EXPECT_TRUE(refused(crumple_select_drawables(scene.world, &options, nullptr, 0, &count), CRUMPLE_E_UNKNOWN_ENTITY,
                        "options.entities[0]"));
}

TEST(C, a_model_gives_its_textures_and_keeps_its_handle_while_it_is_drawn) {
    REQUIRE_IMAGES();
    const TempFolder folder;
    Model model = must(load_model("builtin:cube"));
    model.meshes[0].uvs.assign(model.meshes[0].positions.size(), {});
    const Image image{2, 1, {1, 2, 3, 255, 4, 5, 6, 255}};
    model.materials[0].emissive_texture = {.image = std::make_shared<Image>(image), .wrap_v = Wrap::mirror};
    must(save_glb(model, folder / "sign.glb"));
    const std::string root = to_utf8(folder.path());
    const CrumpleWorldOptions options{.size = sizeof options, .root = root.c_str()};
    const CScene scene(
        R"({"command": "space3d.spawn", "params": {"name": "Car", "components": {"MeshRenderer": {"model": "sign.glb"}}}})",
        &options);

    const CrumpleModel handle = list_of<CrumpleDrawable>(crumple_get_drawables, scene.world).at(0).model;
    EXPECT_EQ(list_of<CrumpleDrawable>(crumple_get_drawables, scene.world).at(0).model, handle);
    const CrumpleTexture texture = list_of<CrumpleTexture>(crumple_get_textures, scene.world, handle).at(0);
    EXPECT_EQ(texture.use, CRUMPLE_TEXTURE_EMISSIVE);
    EXPECT_EQ(texture.wrap_v, CRUMPLE_WRAP_MIRROR);
    EXPECT_EQ((Image{texture.width, texture.height, {texture.pixels, texture.pixels + 8}}), image);

    ok(crumple_command(scene.world, R"({"command": "space3d.despawn", "params": {"entity": "Car"}})", nullptr));
    EXPECT_TRUE(list_of<CrumpleDrawable>(crumple_get_drawables, scene.world).empty());
    std::uint32_t count = 0;
    EXPECT_TRUE(refused(crumple_get_meshes(scene.world, handle, nullptr, 0, &count), CRUMPLE_E_HANDLE, "model"));
}

std::string reply_to(const CScene& scene, const std::string& command, const std::string& params = "{}") {
    const char* reply = nullptr;
    const std::string call = R"({"command": "space3d.)" + command + R"(", "params": )" + params + "}";
    ok(crumple_command(scene.world, call.c_str(), &reply));
    return reply;
}

TEST(C, a_recording_has_a_sample_of_each_typed_step) {
    const CScene scene;
    reply_to(scene, "record.start");
    scene.drive(10);
    const CrumpleHostStep step{.size = sizeof step};
    ok(crumple_step_with_host(scene.world, &step));
    EXPECT_THAT(reply_to(scene, "record.stop"), testing::HasSubstr(R"("samples": 12,)"));
}

TEST(C, a_log_replays_typed_inputs_and_steps) {
    const TempFolder folder;
    const CrumpleWorldOptions options{.size = sizeof options, .keep_log = 1};
    const CScene scene(load_command(), &options);
    scene.drive(20);
    scene.drive(20, 0.5f);
    const std::string file = R"({"path": ")" + (folder / "log.json").string() + "\"}";
    reply_to(scene, "log", file);
    const CScene other;
    reply_to(other, "replay", file);
    EXPECT_EQ(other.hash(), scene.hash());
}

TEST(C, a_snapshot_knows_which_settings_were_its_scenes) {
    const std::string start = R"({"scene": {"format": "crumple.scene", "version": 1, "entities": {})";
    const CScene scene;
    CrumpleSnapshot snapshot = 0;
    ok(crumple_create_snapshot(&snapshot));
    reply_to(scene, "load", start + R"(, "config": {"wind": [5, 0, 0]}}})");
    ok(crumple_save(scene.world, snapshot));
    reply_to(scene, "load", start + "}}");
    ok(crumple_restore(scene.world, snapshot));
    reply_to(scene, "load", start + "}}");
    EXPECT_THAT(reply_to(scene, "configure"), testing::HasSubstr(R"("wind": [0, 0, 0])"));
    ok(crumple_destroy_snapshot(snapshot));
}

TEST(C, a_root_has_to_be_a_folder) {
    const TempFolder folder;
    for (const std::string& root : {(folder / "absent").string(), std::string()}) {
        const CrumpleWorldOptions options{.size = sizeof options, .root = root.c_str()};
        CrumpleWorld world = 0;
        EXPECT_TRUE(refused(crumple_create_world(&options, &world), CRUMPLE_E_FILE, "options.root"));
    }
}

TEST(C, a_snapshot_takes_any_world_back_and_a_crash_that_is_avoided_is_withdrawn) {
    const CScene scene;
    CrumpleSnapshot snapshot = 0;
    ok(crumple_create_snapshot(&snapshot));
    ok(crumple_save(scene.world, snapshot));
    scene.drive(360);

    const CScene other;
    other.drive(10, 1);
    ok(crumple_restore(other.world, snapshot));
    other.drive(360);
    EXPECT_EQ(other.hash(), scene.hash());

    ok(crumple_restore(scene.world, snapshot));
    ok(crumple_step(scene.world, 400));
    std::uint64_t frame = 0;
    ok(crumple_get_frame(scene.world, &frame));
    EXPECT_EQ(frame, 400);
    EXPECT_THAT(list_of<CrumpleEvent>(crumple_get_withdrawn_events, scene.world),
                testing::Contains(testing::Field(&CrumpleEvent::kind, CRUMPLE_EVENT_VEHICLE_IMPACT)));
    ok(crumple_destroy_snapshot(snapshot));
}

TEST(C, the_hosts_job_system_runs_the_tasks_and_changes_no_result) {
    REQUIRE_THREADS();
    const auto run_tasks = [](void* context, std::uint32_t count, CrumpleTask task, void* task_context) {
        *static_cast<std::uint32_t*>(context) += count;
        std::thread worker(task, task_context);
        for (std::uint32_t i = 1; i < count; ++i) {
            task(task_context);
        }
        worker.join();
    };
    std::uint32_t tasks = 0;
    const CrumpleWorldOptions options{.size = sizeof options, .threads = 3, .run_tasks = run_tasks, .context = &tasks};
    std::string commands = load_command();
    for (int x = 10; x < 170; x += 5) {
        commands += R"({"command": "space3d.spawn", "params": {"components": {"Vehicle": {}, "Transform3D": )";
        commands += R"({"position": [)" + std::to_string(x) + ", 0.8, 0]}}}}";
    }
    const CScene hosted(commands, &options);
    const CScene alone(commands);
    hosted.drive(60);
    alone.drive(60);
    EXPECT_GT(tasks, 0);
    EXPECT_EQ(hosted.hash(), alone.hash());
}

TEST(C, commands_each_get_a_line_and_the_first_refusal_is_the_status) {
    const CScene scene;
    const char* replies = nullptr;
    const char* const commands = R"({"command": "space3d.step"} // Comments are allowed.
        {"command": "space3d.spawn", "params": {"components": {"Vehicle": {"overrides": {"mass": -1}}}}}
        {"command": "space3d.stop"} {"command": "space3d.step"})";
    EXPECT_TRUE(refused(crumple_command(scene.world, commands, &replies), CRUMPLE_E_FX_VEHICLE_DESC,
                        "components.Vehicle.overrides.mass"));
    EXPECT_EQ(std::ranges::count(std::string_view(replies), '\n'), 4);
    EXPECT_THAT(replies, HasSubstr("E_UNKNOWN_COMMAND"));
    EXPECT_THAT(replies, contains_match("\"frame\": ?2"));
    EXPECT_EQ(crumple_command(scene.world, "{\"command", &replies), CRUMPLE_E_JSON);
}

} // namespace
} // namespace crumple::test
