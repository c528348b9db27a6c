#include "crash_pictures.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"

#include <crumple/render.hpp>

namespace crumple::app {
namespace {

constexpr std::uint32_t width = 1280, height = 720;

/// From the car towards the camera: ahead and to the left, where the sun is, and far enough round to clear the
/// obstacle.
constexpr Vec3 viewpoint{0.8f, 0.3f, 0.62f};

/// m. The ground in front of the nose, where debris falls.
constexpr float apron = 1.6f;

Result<Image> picture_of_car(Renderer& renderer, Course& course, const CrashPlan& plan) {
    CRUMPLE_TRY_ASSIGN(const EntityState state, course.world.state(course.car.body));
    const Vec3 forward = state.rotation * Vec3{0, 0, 1};
    const Quat heading = rotation_about({0, 1, 0}, std::atan2(forward.x, forward.z));
    const Pose upright{{state.position.x, -plan.car.ground, state.position.z}, heading};

    Bounds subject = plan.car.bounds;
    subject.min.y = plan.car.ground;
    subject.max.z += apron;
    Camera camera = framing(subject, viewpoint, static_cast<float>(width) / height, 0.5f);
    camera.position = upright * camera.position;
    camera.target = upright * camera.target;
    return renderer.capture(course.world, {width, height, camera});
}

} // namespace

Result<CrashPictures> take_pictures(Course& course, const CrashPlan& plan, const CrashRun& run) {
    CRUMPLE_TRY_ASSIGN(Renderer renderer, Renderer::create());
    CrashPictures pictures;
    CRUMPLE_TRY_ASSIGN(pictures.after, picture_of_car(renderer, course, plan));
    CRUMPLE_TRY(course.world.restore(run.before));
    CRUMPLE_TRY_ASSIGN(pictures.before, picture_of_car(renderer, course, plan));
    return pictures;
}

} // namespace crumple::app
