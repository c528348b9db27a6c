#include "rays.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/vector.hpp"
#include "scenes/scenes.hpp"

namespace crumple::bench {
namespace {

constexpr std::size_t rays_in_batch = 32'000;
constexpr int rounds = 15;

class CrumpleCaster final : public RayCaster {
public:
    explicit CrumpleCaster(World world) : world_(std::move(world)) {}

    void cast(std::span<const Ray> rays) override {
        rays_ = rays;
        hits_.resize(rays.size());
        static_cast<void>(world_.raycasts(rays, hits_));
    }
    float distance(std::size_t ray) const override {
        return hits_[ray].hit ? hits_[ray].distance : rays_[ray].max_distance;
    }

private:
    World world_;
    std::span<const Ray> rays_;
    std::vector<RayHit> hits_;
};

Result<std::unique_ptr<RayCaster>> crumple_ray_caster(const RayScene& scene, Simd simd) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({.gravity{}}, {.simd = simd}));
    CRUMPLE_TRY(world.spawn("", {.body = Body{.kind = BodyKind::fixed, .shape = scene.ground}}));
    for (const Pose& box : scene.boxes) {
        CRUMPLE_TRY(world.spawn("", {.transform = Transform3D{box.position, box.rotation},
                                     .body = Body{.shape = BoxShape{scene.half_extents}}}));
    }
    CRUMPLE_TRY(world.step());
    return std::unique_ptr<RayCaster>(std::make_unique<CrumpleCaster>(std::move(world)));
}

Vec3 scatter(std::uint64_t number) { return {noise(3 * number), noise(3 * number + 1), noise(3 * number + 2)}; }

/// Each round has rays of its own, so that none finds the last one's triangles in the processor's cache.
using RayMaker = Ray (*)(const RayScene& scene, std::size_t ray, std::uint64_t number);

Ray downwards(const RayScene& scene, std::size_t ray, std::uint64_t number) {
    const Vec3 near = scene.boxes[ray * scene.boxes.size() / rays_in_batch].position;
    return {near + scaled(scatter(number), {7, 0, 7}) + Vec3{0, 5, 0}, {0, -1, 0}, 20};
}

Ray in_a_fan(const RayScene& scene, std::size_t ray, std::uint64_t number) {
    constexpr std::size_t rays_in_fan = 32;
    const Pose& car = scene.boxes[ray / rays_in_fan * scene.boxes.size() / (rays_in_batch / rays_in_fan)];
    const float angle = 2 * (static_cast<float>(ray % rays_in_fan) + noise(number / rays_in_fan)) / rays_in_fan - 1;
    return {car * Vec3{0, 0, scene.half_extents.z + 0.1f},
            normalized(car.rotation * Vec3{std::sin(angle), -0.02f, std::cos(angle)}), 50};
}

Ray at_random(const RayScene& scene, std::size_t, std::uint64_t number) {
    const Vec3 near = scene.boxes[static_cast<std::size_t>(5e5f * (1 + noise(~number))) % scene.boxes.size()].position;
    return {near + scaled(scatter(2 * number), {7, 2, 7}) + Vec3{0, 3, 0},
            normalized(scaled(scatter(2 * number + 1), {1, 0.2f, 1}) - Vec3{0, 0.1f, 0}), 200};
}

Status time_rays(const std::string& name, const RayScene& scene, const Setup& setup, Report& report) {
    CRUMPLE_TRY_ASSIGN(const std::unique_ptr<RayCaster> ours, crumple_ray_caster(scene, setup.simd));
    const std::unique_ptr<RayCaster> theirs = jolt_ray_caster(scene);
    std::vector<Ray> batch(rays_in_batch);
    for (const auto& [kind, make] :
         {std::pair<const char*, RayMaker>{"down", downwards}, {"fan", in_a_fan}, {"random", at_random}}) {
        Timings our_times;
        Timings their_times;
        for (std::uint64_t round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < batch.size(); ++i) {
                batch[i] = make(scene, i, round * batch.size() + i);
            }
            our_times.add([&] { ours->cast(batch); });
            their_times.add([&] { theirs->cast(batch); });
        }
        // Jolt rounds a mesh's corners to 21 bits, which moves a grazing hit.
        std::size_t differing = 0;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            differing += std::abs(ours->distance(i) - theirs->distance(i)) > 0.05f ? 1 : 0;
        }
        if (differing > batch.size() / 200) {
            return fail(ErrorCode::rejected, kind, "{} of {} rays end elsewhere in Jolt", differing, batch.size());
        }
        report.rows.push_back({name + "-" + kind, "crumple", 1, "ray", our_times.median() / rays_in_batch});
        report.rows.push_back({name + "-" + kind, "jolt", 1, "ray", their_times.median() / rays_in_batch});
    }
    return {};
}

Result<RayScene> track_scene(const std::filesystem::path& path, Vec3 half_extents) {
    RayScene scene{.ground{.double_sided = true}, .half_extents = half_extents};
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    for (const Mesh& mesh : assets::baked(model, std::vector(model.nodes.size(), true)).meshes) {
        const auto first = static_cast<std::uint32_t>(scene.ground.vertices.size());
        scene.ground.vertices.insert(scene.ground.vertices.end(), mesh.positions.begin(), mesh.positions.end());
        std::ranges::transform(mesh.indices, std::back_inserter(scene.ground.indices),
                               [&](std::uint32_t index) { return first + index; });
    }
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY_ASSIGN(const SpawnedTrack track, world.spawn_track("", path.string()));
    for (std::size_t i = 0; i + 1 < track.lap.size(); i += 4) {
        scene.boxes.push_back(
            {track.lap[i] + Vec3{0, scenes::ride_height, 0}, vec::facing(track.lap[i + 1] - track.lap[i])});
    }
    return scene;
}

} // namespace

Status rays(const std::filesystem::path& data, const Setup& setup, Report& report) {
    const Vec3 half_extents = VehicleDesc().chassis_half_extents;
    CRUMPLE_TRY(time_rays("rays", {scenes::hills(), scenes::fleet_poses(1000), half_extents}, setup, report));
    const std::filesystem::path track = data / "models/desert-track-draco.glb";
    if (std::error_code ignored; !std::filesystem::exists(track, ignored)) {
        report.notes.push_back("rays: there is no " + track.string());
        return {};
    }
    CRUMPLE_TRY_ASSIGN(const RayScene scene, track_scene(track, half_extents));
    return time_rays("rays-track", scene, setup, report);
}

} // namespace crumple::bench
