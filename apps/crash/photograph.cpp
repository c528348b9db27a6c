#include "photograph.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <crumple/drawing.hpp>

#include <set>

namespace crumple::app {
namespace {

/// An entity's name up to its first dot, which it shares with its parts.
std::string family_of(const World& world, Entity entity) {
    const Result<std::string> name = world.name(entity);
    return name ? name->substr(0, name->find('.')) : "";
}

/// The families that hide some of a car. What it stands on does not count.
Result<std::set<std::string>> in_the_way(const World& world, Entity car, std::span<const Vec3> outline, Vec3 eye) {
    constexpr std::size_t rays = 300;
    constexpr float standing_height = 0.45f; // m
    constexpr float margin = 0.3f;           // m
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(car));
    const Affine place = to_affine({state.position, state.rotation});
    float lowest = state.position.y;
    for (const Vec3 point : outline) {
        lowest =
            std::clamp((place * point).y, 0.0f, std::max(lowest, 0.0f)); // A lost wheel's place can be under the floor.
    }
    std::set<std::string> families;
    for (std::size_t i = 0; i < outline.size(); i += outline.size() / rays + 1) {
        const Vec3 way = place * outline[i] - eye;
        if (const Result<RayHit> hit = world.raycast({eye, way, length(way) - margin});
            hit && hit->hit && hit->point.y > lowest + standing_height) {
            families.insert(family_of(world, hit->entity));
        }
    }
    families.erase(family_of(world, car));
    return families;
}

/// Debris that leans on what is hidden would hang in the air, so it goes too.
std::vector<Drawable> without(World& world, const std::set<std::string>& hidden) {
    const std::span<const Drawable> all = world.drawables({.gpu_lattices = true});
    const auto box_of = [](const Drawable& drawable) {
        const ModelInfo info = model_info(*drawable.model);
        return drawable.transform * Bounds{info.min, info.max};
    };
    std::vector<Drawable> shown;
    std::vector<Bounds> supports;
    for (const Drawable& drawable : all) {
        hidden.contains(family_of(world, drawable.entity)) ? supports.push_back(box_of(drawable))
                                                           : shown.push_back(drawable);
    }
    std::erase_if(shown, [&](const Drawable& drawable) {
        const Result<EntityState> state = world.state(drawable.entity);
        const auto touches = [&](const Bounds& support) { return overlap(support, box_of(drawable)); };
        return state && state->debris && std::ranges::any_of(supports, touches);
    });
    return shown;
}

} // namespace

Result<Camera> close_up(const World& world, Entity car, std::span<const Vec3> outline, Vec3 direction) {
    constexpr float fov = 0.5f; // rad
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(car));
    const Vec3 forward = state.rotation * Vec3{0, 0, 1};
    const Quat heading = rotation_about({0, 1, 0}, std::atan2(forward.x, forward.z));
    std::vector<Vec3> points(outline.size());
    std::ranges::transform(outline, points.begin(),
                           [&](Vec3 point) { return Pose{state.position, state.rotation} * point; });
    return framing(points, heading * direction, static_cast<float>(photograph_width) / photograph_height, fov);
}

Result<Image> photograph(Renderer& renderer, World& world, Entity car, std::span<const Vec3> outline, Vec3 direction,
                         const effects::Particles& particles) {
    CRUMPLE_TRY_ASSIGN(const Camera camera, close_up(world, car, outline, direction));
    CRUMPLE_TRY_ASSIGN(const std::set<std::string> hidden, in_the_way(world, car, outline, camera.position));
    show_particles(renderer, particles, time_of(world), camera);
    return renderer.capture(without(world, hidden), {photograph_width, photograph_height, camera});
}

void show_particles(Renderer& renderer, const effects::Particles& particles, double time, const Camera& camera) {
    std::vector<MarkVertex> triangles;
    particles.draw(time, camera, triangles);
    renderer.set_marks(std::move(triangles));
}

} // namespace crumple::app
