#include "assets/builtin.hpp"

#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"
#include "core/elementary.hpp"
#include "core/error.hpp"

namespace crumple::assets {
namespace {

constexpr int round_segments = 32;

Model plain_model(const ModelBuilder& builder, std::string_view name) {
    return builder.build({&name, 1}, {{.name = "Plain", .metallic = 0, .roughness = 0.8f}});
}

Model cube_model() {
    ModelBuilder builder;
    builder.box(box_around({}, splat(0.5f)), 0, 0);
    return plain_model(builder, "Cube");
}

Model sphere_model() {
    std::vector<Vec2> meridian{{0, -0.5f}};
    for (int i = 1; i < round_segments / 2; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / round_segments;
        meridian.push_back({0.5f * math::sin(angle), -0.5f * math::cos(angle)});
    }
    meridian.push_back({0, 0.5f});
    ModelBuilder builder;
    builder.lathe(meridian, round_segments, {}, builder.finish(0, 0));
    return plain_model(builder, "Sphere");
}

Model cylinder_model() {
    constexpr std::array<Vec2, 4> outline{{{0, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {0, 0.5f}}};
    ModelBuilder builder;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        builder.lathe(std::span(outline).subspan(i, 2), round_segments, {}, builder.finish(0, 0));
    }
    return plain_model(builder, "Cylinder");
}

struct Builtin {
    std::string_view name;
    Model (*make)();
};

constexpr std::array<Builtin, 19> builtins{{{"car_body", car_body_model},
                                            {"cube", cube_model},
                                            {"cylinder", cylinder_model},
                                            {"sphere", sphere_model},
                                            {"wheel", wheel_model},
                                            {"motorcycle", motorcycle_model},
                                            {"motorcycle_wheel", motorcycle_wheel_model},
                                            {"tank", tank_model},
                                            {"road_wheel", road_wheel_model},
                                            {"track_shoe", track_shoe_model},
                                            {"truck", truck_model},
                                            {"trailer", trailer_model},
                                            {"truck_wheel", truck_wheel_model},
                                            {"motorboat", motorboat_model},
                                            {"speedboat", speedboat_model},
                                            {"ship", ship_model},
                                            {"submarine", submarine_model},
                                            {"sailboat", sailboat_model},
                                            {"balloon", balloon_model}}};

} // namespace

Result<Model> builtin_model(std::string_view name) {
    std::string names;
    for (const Builtin& builtin : builtins) {
        if (builtin.name == name) {
            return builtin.make();
        }
        names.append(names.empty() ? "" : ", ").append(builtin.name);
    }
    return fail(ErrorCode::unknown_name, "", "there is no built-in model '{}'; there are {}", name, names);
}

} // namespace crumple::assets
