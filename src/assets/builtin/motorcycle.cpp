// The built-in motorcycle and its rider.
#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"
#include "core/elementary.hpp"

namespace crumple::assets {
namespace motorcycle {
namespace {

enum Piece : std::uint32_t { body, rider, fork, sliders, swingarm };
enum Finish : std::uint32_t { paint, black, engine, chrome, headlight, taillight, leather, denim, visor };

constexpr Vec3 grip{0.31f, 0.25f, 0.34f};
constexpr Vec3 peg{0.2f, -0.42f, -0.24f};

Vec3 at_x(Vec3 point, float x) { return {x, point.y, point.z}; }

/// A slice across the motorcycle.
struct Section {
    float z, bottom, top, half_width;
};

/// The left half of a rounded shell. Its sections go from the rear to the front.
void add_shell(ModelBuilder& builder, std::initializer_list<Section> sections, Piece piece, Finish finish) {
    constexpr int ribs = 8;
    constexpr float roundness = 0.7f; // 1 is an ellipse, and 0 a box.
    const auto bulged = [](float x) {
        return std::abs(x) < 1e-4f ? 0 : std::copysign(math::pow(std::abs(x), roundness), x);
    };
    const auto ring = [&](const Section& section, float size) {
        std::vector<Vec3> points;
        for (int rib = 0; rib <= ribs; ++rib) {
            const float angle = pi * static_cast<float>(rib) / ribs;
            points.push_back({size * section.half_width * bulged(math::sin(angle)),
                              mix(section.bottom, section.top, (1 - size * bulged(math::cos(angle))) / 2), section.z});
        }
        return points;
    };
    const FaceStyle skin = builder.finish(piece, finish);
    std::vector<Vec3> behind = ring(*sections.begin(), 0);
    for (const Section& section : sections) {
        builder.strip(behind, ring(section, 1), skin);
        behind = ring(section, 1);
    }
    builder.strip(behind, ring(*std::rbegin(sections), 0), skin);
}

/// A tapered capsule. `breadth` stretches it along X.
void add_limb(ModelBuilder& builder, Vec3 from, Vec3 to, Vec2 radii, Finish finish, float breadth = 1) {
    constexpr int steps = 4;
    std::vector<Vec2> profile;
    for (int i = 0; i <= 2 * steps + 1; ++i) {
        const bool is_far = i > steps;
        const float angle = pi / 2 * static_cast<float>(is_far ? i - 1 : i) / steps;
        const float radius = is_far ? radii.y : radii.x;
        profile.push_back(
            {std::max(radius * math::sin(angle), 0.0f), (is_far ? length(to - from) : 0) - radius * math::cos(angle)});
    }
    builder.lathe(profile, 14, frame_along(from, to) * to_affine({}, {breadth, 1, 1}), builder.finish(rider, finish));
}

void add_bodywork(ModelBuilder& builder) {
    // The tank, the seat, the tail and the belly pan.
    add_shell(builder,
              {{-0.12f, -0.07f, 0.03f, 0.08f},
               {-0.05f, -0.1f, 0.12f, 0.125f},
               {0.05f, -0.11f, 0.18f, 0.165f},
               {0.17f, -0.11f, 0.19f, 0.19f},
               {0.28f, -0.08f, 0.16f, 0.17f},
               {0.36f, -0.03f, 0.11f, 0.09f}},
              body, paint);
    add_shell(builder,
              {{-0.78f, 0.07f, 0.12f, 0.05f},
               {-0.56f, 0, 0.115f, 0.11f},
               {-0.47f, -0.04f, 0.04f, 0.14f},
               {-0.28f, -0.06f, 0.02f, 0.145f},
               {-0.08f, -0.06f, 0.04f, 0.09f}},
              body, black);
    add_shell(builder,
              {{-0.96f, 0.07f, 0.12f, 0.04f},
               {-0.82f, 0.01f, 0.11f, 0.1f},
               {-0.58f, -0.08f, 0.07f, 0.145f},
               {-0.36f, -0.15f, -0.01f, 0.15f},
               {-0.12f, -0.2f, -0.04f, 0.11f}},
              body, paint);
    add_shell(builder, {{-0.97f, 0.04f, 0.09f, 0.045f}, {-0.88f, 0.01f, 0.08f, 0.07f}}, body, taillight);
    add_shell(builder,
              {{-0.14f, -0.62f, -0.56f, 0.1f},
               {0.1f, -0.65f, -0.5f, 0.17f},
               {0.28f, -0.64f, -0.46f, 0.16f},
               {0.37f, -0.6f, -0.53f, 0.06f}},
              body, paint);
    // The fairing round the headlight, and its screen.
    add_shell(builder,
              {{0.5f, -0.05f, 0.2f, 0.15f},
               {0.6f, -0.06f, 0.19f, 0.15f},
               {0.7f, -0.05f, 0.12f, 0.115f},
               {0.75f, -0.03f, 0.07f, 0.08f}},
              body, paint);
    add_shell(builder, {{0.72f, -0.03f, 0.08f, 0.09f}, {0.765f, -0.02f, 0.06f, 0.07f}, {0.78f, 0, 0.04f, 0.04f}}, body,
              headlight);
    add_shell(builder, {{0.5f, 0.15f, 0.33f, 0.11f}, {0.58f, 0.12f, 0.26f, 0.115f}, {0.69f, 0.08f, 0.13f, 0.07f}}, body,
              visor);
    builder.prism({{0.12f, -0.14f}, {0.34f, -0.3f}, {0.44f, -0.12f}, {0.46f, 0.03f}, {0.2f, 0}}, 0.185f, 0.205f, body,
                  paint);
    builder.prism({{-1.06f, -0.14f}, {-1.05f, -0.145f}, {-0.86f, 0.04f}, {-0.9f, 0.05f}}, 0, 0.06f, body, black);
}

void add_engine(ModelBuilder& builder) {
    builder.prism({{-0.18f, -0.54f}, {0.2f, -0.54f}, {0.26f, -0.4f}, {0.1f, -0.28f}, {-0.18f, -0.28f}}, 0, 0.15f, body,
                  engine);
    builder.rod({0, -0.42f, 0.1f}, {0.2f, -0.42f, 0.1f}, 0.085f, body, black);
    builder.rod({0, -0.39f, -0.07f}, {0.175f, -0.39f, -0.07f}, 0.06f, body, chrome);
    builder.prism({{0, -0.3f}, {0.2f, -0.37f}, {0.29f, -0.13f}, {0.07f, -0.08f}}, 0, 0.14f, body, black);
    for (int fin = 0; fin < 5; ++fin) {
        const float y = -0.29f + 0.032f * static_cast<float>(fin);
        const float z = 0.011f * static_cast<float>(fin);
        builder.prism({{z, y}, {z + 0.23f, y - 0.06f}, {z + 0.234f, y - 0.048f}, {z + 0.004f, y + 0.012f}}, 0, 0.165f,
                      body, engine);
    }
    builder.prism({{0.3f, -0.33f}, {0.33f, -0.34f}, {0.39f, -0.08f}, {0.36f, -0.07f}}, 0, 0.185f, body, black);
    const std::array<Vec3, 4> pipe{
        {{0.1f, -0.26f, 0.24f}, {0.1f, -0.5f, 0.3f}, {0.11f, -0.57f, -0.15f}, {0.19f, -0.5f, -0.42f}}};
    for (std::size_t i = 0; i + 1 < pipe.size(); ++i) {
        builder.rod(pipe[i], pipe[i + 1], 0.024f, body, chrome);
    }
    builder.rod(pipe.back(), {0.22f, -0.35f, -0.82f}, 0.052f, body, chrome);
    builder.rod(pipe.back(), {0.2208f, -0.346f, -0.83f}, 0.028f, body, black);
}

void add_frame(ModelBuilder& builder) {
    const Vec3 knee{0.15f, -0.16f, -0.13f};
    builder.rod({0.04f, 0.07f, 0.46f}, {0.165f, -0.07f, 0.2f}, 0.035f, body, black);
    builder.rod({0.165f, -0.07f, 0.2f}, knee, 0.035f, body, black);
    builder.rod(knee, {0.15f, -0.46f, -0.18f}, 0.035f, body, black);
    builder.rod({0.14f, -0.34f, -0.17f}, {0.1f, -0.04f, -0.62f}, 0.016f, body, black);
    builder.rod(at_x(peg, 0.12f), at_x(peg, 0.27f), 0.014f, body, chrome);
}

void add_suspension(ModelBuilder& builder) {
    constexpr float leg = 0.095f;
    const Vec3 top = motorcycle_fork.pivot;
    const Vec3 hub = motorcycle_fork.hub;
    const auto down = [&](float share, float x) { return at_x(mix(top, hub, share), x); };
    builder.rod(down(-0.03f, leg), down(0.72f, leg), 0.021f, fork, chrome);
    builder.rod(down(0, 0), down(0, leg + 0.03f), 0.028f, fork, black);
    builder.rod(down(0.27f, 0), down(0.27f, leg + 0.03f), 0.03f, fork, black);
    const Vec3 bend{0.12f, 0.24f, 0.4f};
    builder.rod(down(0, 0.03f), bend, 0.013f, fork, chrome);
    builder.rod(bend, grip, 0.013f, fork, chrome);
    builder.rod(mix(bend, grip, 0.65f), mix(bend, grip, 1.3f), 0.019f, fork, black);
    const Vec3 glass{0.3f, 0.41f, 0.4f};
    builder.rod(mix(bend, grip, 0.4f), glass, 0.006f, fork, black);
    builder.rod(glass, glass + Vec3{0, 0, 0.02f}, 0.045f, fork, black);

    builder.rod(down(0.58f, leg), down(1.04f, leg), 0.029f, sliders, black);
    builder.rod(hub, at_x(hub, leg + 0.04f), 0.016f, sliders, chrome);
    add_shell(builder,
              {{0.5f, -0.285f, -0.265f, 0.05f},
               {0.58f, -0.25f, -0.195f, 0.072f},
               {0.68f, -0.23f, -0.165f, 0.078f},
               {0.8f, -0.22f, -0.163f, 0.075f},
               {0.9f, -0.235f, -0.198f, 0.06f},
               {0.95f, -0.25f, -0.238f, 0.03f}},
              sliders, paint);

    const Vec3 pivot = motorcycle_swingarm.pivot;
    const Vec3 rear = motorcycle_swingarm.hub;
    builder.prism({{rear.z - 0.04f, rear.y - 0.025f},
                   {pivot.z, pivot.y - 0.05f},
                   {pivot.z, pivot.y + 0.04f},
                   {rear.z - 0.04f, rear.y + 0.025f}},
                  0.1f, 0.135f, swingarm, engine);
    builder.rod(rear, at_x(rear, 0.15f), 0.018f, swingarm, chrome);
}

constexpr Vec3 hips{0, 0.12f, -0.3f};
constexpr Vec3 chest{0, 0.46f, -0.06f};

void add_arm_and_leg(ModelBuilder& builder) {
    const Vec3 shoulder = chest + Vec3{0.165f, 0.015f, 0.01f};
    const Vec3 elbow{0.29f, 0.32f, 0.09f};
    const Vec3 wrist = mix(elbow, grip, 0.8f);
    add_limb(builder, shoulder, elbow, {0.066f, 0.05f}, leather);
    add_limb(builder, elbow, wrist, {0.05f, 0.036f}, leather);
    add_limb(builder, wrist, grip, {0.038f, 0.042f}, black, 1.15f);
    const Vec3 knee{0.235f, -0.04f, 0.06f};
    const Vec3 ankle = peg + Vec3{0.025f, 0.1f, -0.04f};
    add_limb(builder, hips + Vec3{0.1f, -0.02f, 0}, knee, {0.095f, 0.066f}, denim);
    add_limb(builder, knee, mix(knee, ankle, 0.65f), {0.064f, 0.052f}, denim);
    add_limb(builder, mix(knee, ankle, 0.65f), ankle, {0.055f, 0.048f}, black);
    add_limb(builder, ankle + Vec3{0, -0.02f, -0.01f}, peg + Vec3{0.04f, 0.03f, 0.11f}, {0.05f, 0.035f}, black);
}

void add_trunk_and_head(ModelBuilder& builder) {
    const Vec3 head{0, 0.7f, 0.06f};
    add_limb(builder, hips, chest, {0.12f, 0.135f}, leather, 1.4f);
    add_limb(builder, chest, head, {0.06f, 0.055f}, black);
    add_limb(builder, head, head + Vec3{0, -0.035f, 0.035f}, {0.13f, 0.118f}, paint, 0.92f);
    add_limb(builder, head + Vec3{-0.032f, 0, 0.078f}, head + Vec3{0.032f, 0, 0.078f}, {0.078f, 0.078f}, visor);
}

} // namespace
} // namespace motorcycle

Model motorcycle_model() {
    namespace bike = motorcycle;
    ModelBuilder builder;
    for (const auto add :
         {bike::add_bodywork, bike::add_engine, bike::add_frame, bike::add_suspension, bike::add_arm_and_leg}) {
        add(builder);
    }
    builder.mirror(std::array<std::uint32_t, 5>{bike::body, bike::rider, bike::fork, bike::sliders, bike::swingarm});
    bike::add_trunk_and_head(builder);
    constexpr std::array<std::string_view, 5> nodes{"Body", "Rider", motorcycle_fork.node, motorcycle_sliders.node,
                                                    motorcycle_swingarm.node};
    return builder.build(nodes, {{.name = "Paint", .metallic = 0.1f, .roughness = 0.3f},
                                 fixed_material("Black", {0.018f, 0.018f, 0.02f}, 0, 0.6f),
                                 fixed_material("Engine", {0.22f, 0.22f, 0.23f}, 0.5f, 0.5f),
                                 fixed_material("Chrome", {0.7f, 0.7f, 0.72f}, 0.6f, 0.3f),
                                 fixed_material("Headlight", {0.9f, 0.9f, 0.85f}, 0, 0.2f),
                                 fixed_material("Taillight", {0.6f, 0.01f, 0.01f}, 0, 0.3f),
                                 fixed_material("Leather", {0.05f, 0.04f, 0.035f}, 0, 0.5f),
                                 fixed_material("Denim", {0.035f, 0.065f, 0.14f}, 0, 0.9f),
                                 fixed_material("Visor", {0.01f, 0.012f, 0.02f}, 0, 0.1f)});
}

} // namespace crumple::assets
