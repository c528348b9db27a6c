// A car crushes in four or five steps, which is too few to watch. Running the crash again in shorter steps would show
// another crash than the one that is reported, so the frames between the steps are interpolated.
#include "film.hpp"

#include "apps/progress.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "photograph.hpp"
#include "webp.hpp"

#include <crumple/drawing.hpp>

#include <deque>
#include <future>

namespace crumple::app {
namespace {

constexpr std::uint32_t film_width = 720, film_height = 304;
constexpr int last_frame_time = 900; // ms

/// A copy of one frame's drawables, whose own spans last only until the world changes.
struct FrameCopy {
    struct Thing {
        Drawable drawable;
        std::vector<Vec3> offsets; ///< Of its lattice.
    };
    std::vector<Thing> things;

    explicit FrameCopy(std::span<const Drawable> drawables) {
        for (const Drawable& drawable : drawables) {
            Thing& thing = things.emplace_back(Thing{drawable});
            thing.drawable.lattice = {};
            thing.offsets.assign(drawable.lattice.offsets.begin(), drawable.lattice.offsets.end());
        }
    }

    /// Null for what was not there yet.
    const Thing* find(const Drawable& later) const {
        const Thing* nearest = nullptr;
        float least = std::numeric_limits<float>::infinity();
        for (const Thing& thing : things) {
            const float distance = length(thing.drawable.transform.origin - later.transform.origin);
            const bool is_mirror_image = determinant(linear_part(thing.drawable.transform * later.transform)) < 0;
            // A wheel that has just torn off has become an entity of its own, so only the model tells.
            if (thing.drawable.model == later.model && !is_mirror_image && distance < least) {
                nearest = &thing;
                least = distance;
            }
        }
        return nearest;
    }
};

std::vector<Vec3> mixed(std::span<const Vec3> from, std::span<const Vec3> to, float share) {
    std::vector<Vec3> points(to.size());
    std::ranges::transform(from, to, points.begin(), [&](Vec3 a, Vec3 b) { return mix(a, b, share); });
    return points;
}

/// Draws the moment that is `share` of the way from `earlier` to `later`.
Result<Image> draw_between(Renderer& renderer, const FrameCopy& earlier, std::span<const Drawable> later, float share,
                           const Camera& camera) {
    std::vector<Drawable> drawables(later.begin(), later.end());
    std::deque<std::vector<Vec3>> points;
    for (Drawable& drawable : drawables) {
        const FrameCopy::Thing* const was = earlier.find(drawable);
        drawable.transform =
            was ? blend_transforms(was->drawable.transform, drawable.transform, share) : drawable.transform;
        std::vector<Vec3> offsets = was ? was->offsets : std::vector<Vec3>();
        offsets.resize(drawable.lattice.offsets.size());
        drawable.lattice.offsets = points.emplace_back(mixed(offsets, drawable.lattice.offsets, share));
    }
    return renderer.capture(drawables, {film_width, film_height, camera});
}

/// It stands still, as in a test hall, and sees all that the car does and the front of what it hits.
Result<Camera> place_camera(Course& course, const CrashPlan& plan, std::span<const Snapshot> snapshots) {
    const Bounds& car = plan.car.bounds;
    std::vector<Vec3> points{course.direction * (plan.obstacle == Obstacle::car ? car.max.z - car.min.z : 0.8f)};
    for (const Snapshot& moment : snapshots) {
        CRUMPLE_TRY(course.world.restore(moment));
        CRUMPLE_TRY_ASSIGN(const EntityState state, course.world.state(course.car.body));
        for (unsigned i = 0; i < 8; ++i) {
            const Vec3 corner{((i & 1U) != 0 ? car.max : car.min).x, ((i & 2U) != 0 ? car.max : car.min).y,
                              ((i & 4U) != 0 ? car.max : car.min).z};
            points.push_back(Pose{state.position, state.rotation} * corner);
        }
    }
    return framing(points, procedure_of(plan.obstacle).cameras.film, static_cast<float>(film_width) / film_height,
                   0.35f);
}

} // namespace

Result<std::string> render_film(Renderer& renderer, Course& course, const CrashPlan& plan, const CrashRun& run) {
    constexpr float approach = 1.2f; // m
    World& world = course.world;
    const float tick_rate = world.config().tick_rate;
    const auto lead_in = static_cast<std::size_t>(std::clamp(approach / plan.speed * tick_rate, 2.0f, 5.0f));
    const auto [still, viewpoint, frames, half_steps] = procedure_of(plan.obstacle).cameras;
    const auto snapshots =
        std::span(run.snapshots).subspan(run.hit - std::min(lead_in, run.hit), frames * half_steps / 2 + 1);
    const auto frame_time = static_cast<int>(std::lround(1000 * film_slowdown / (2 * tick_rate)));

    Progress progress("Drawing the animation", frames);
    CRUMPLE_TRY_ASSIGN(const Camera camera, place_camera(course, plan, snapshots.subspan(1)));
    WebpAnimation film(film_width, film_height);
    // Each frame is encoded while the next is drawn.
    std::future<Status> encoding = std::async(std::launch::deferred, [] { return Status(); });
    for (std::size_t frame = 1; frame <= frames; ++frame) {
        const std::size_t moment = frame * half_steps;
        const bool is_between = moment % 2 != 0;
        CRUMPLE_TRY(world.restore(snapshots[moment / 2]));
        const FrameCopy earlier(world.drawables({.gpu_lattices = true}));
        CRUMPLE_TRY(is_between ? world.restore(snapshots[moment / 2 + 1]) : Status());
        show_particles(renderer, run.particles, time_of(world) - (is_between ? 0.5 / tick_rate : 0), camera);
        CRUMPLE_TRY_ASSIGN(const Image image, draw_between(renderer, earlier, world.drawables({.gpu_lattices = true}),
                                                           is_between ? 0.5f : 1, camera));
        CRUMPLE_TRY(encoding.get());
        encoding = std::async(std::launch::async, &WebpAnimation::add, &film, image,
                              frame < frames ? frame_time : last_frame_time);
        progress.advance();
    }
    CRUMPLE_TRY(encoding.get());
    return std::move(film).finish();
}

} // namespace crumple::app
