// What a saved world needs of a scene, beyond the definitions that it can work out for itself.
#include "core/error.hpp"
#include "io/bytes.hpp"
#include "physics/fields.hpp"
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

#include <fmt/format.h>

#include <bit>

namespace crumple::physics {
namespace {

constexpr std::uint16_t most_points_of_a_manifold = 4;

/// Jolt believes whatever it reads. This finds the capacity that a buffer needs, if it has the layout that Jolt writes.
std::optional<Capacity> capacity_for_contacts(const ByteBuffer& buffer) {
    BufferReader reader(buffer);
    bool is_sound = reader.next<JPH::EStateRecorderState>() == JPH::EStateRecorderState::Contacts;
    const auto pairs = reader.next<std::uint32_t>();
    std::uint32_t contacts = 0;
    for (std::uint32_t pair = 0; pair < pairs && !reader.IsFailed(); ++pair) {
        for (auto left = reader.next<PairRecord>().manifolds; left > 0 && !reader.IsFailed(); --left, ++contacts) {
            reader.next<KeyRecord>();
            const auto points = reader.next<std::uint16_t>();
            is_sound &= points <= most_points_of_a_manifold;
            reader.next<Vec3>();
            for (std::uint16_t i = 0; i < points; ++i) {
                reader.next<PointRecord>();
            }
        }
    }
    is_sound &= reader.next<std::uint32_t>() == 0; // Those of Jolt's own continuous collisions, which are off.
    if (!is_sound || !reader.is_used_up() || pairs > most_pairs || contacts > most_contacts) {
        return {};
    }
    return Capacity{0, std::min(std::bit_ceil(2 * pairs), most_pairs),
                    std::min(std::bit_ceil(2 * contacts), most_contacts)};
}

} // namespace

std::string solver_version() {
    using JPH::uint64;
    return fmt::format("Jolt {}.{}.{} {:x}", JPH_VERSION_MAJOR, JPH_VERSION_MINOR, JPH_VERSION_PATCH,
                       JPH_VERSION_FEATURES);
}

const JointDef& Scene::joint(JointId id) const { return impl_->bodies.joint(id); }

BodyProgress Scene::progress(BodyId id) const {
    // A binding, so that a new member does not compile until it is saved.
    const auto& [center, linear, angular, rest_pose, rest_time, awake, dirty_flags] = impl_->bodies[id];
    return {center, linear, angular, rest_pose, rest_time, awake};
}

void Scene::resume(BodyId id, const BodyProgress& progress) {
    const auto& [center, linear, angular, rest_pose, rest_time, awake] = progress;
    impl_->bodies[id] = {center, linear, angular, rest_pose, rest_time, awake, impl_->bodies[id].dirty_flags};
}

std::uint32_t Scene::dirty_flags(BodyId id) const {
    return id < impl_->bodies.size() ? impl_->bodies[id].dirty_flags : 0;
}

void Scene::set_dirty_flags(std::span<const std::uint32_t> by_id) {
    Bodies& bodies = impl_->bodies;
    bodies.clear_dirty_flags();
    for (BodyId id = 0; id < by_id.size(); ++id) {
        if (const auto what = static_cast<std::uint8_t>(by_id[id]); what != 0) {
            if (!bodies.has(id)) {
                bodies.define(id, nullptr);
            }
            bodies.report(id, what);
        }
    }
}

std::string Scene::solver_memory() const {
    SolverMemory memory;
    impl_->solver.save(memory);
    std::string bytes;
    for (const ByteBuffer* buffer : {&memory.global, &memory.joints, &memory.contacts}) {
        bytes += as_chars(*buffer);
    }
    return bytes;
}

Status Scene::restore_solver_memory(std::string_view solver_memory) {
    SolverMemory memory;
    impl_->solver.save(memory);
    const std::byte global_mark = memory.global.front();
    ByteReader reader(solver_memory);
    memory.global = to_bytes(reader.take(memory.global.size()));
    memory.joints = to_bytes(reader.take(memory.joints.size()));
    memory.contacts = to_bytes(reader.rest());
    const std::optional<Capacity> capacity = capacity_for_contacts(memory.contacts);
    if (!capacity || memory.global.front() != global_mark) {
        return fail(ErrorCode::corrupt, "", "does not fit the world's bodies and joints");
    }
    memory.capacity = *capacity;
    impl_->solver.restore(memory);
    return {};
}

Type JointDef::table() {
    using T = JointDef;
    return record<T>("", row<&T::kind>("kind"), row<&T::a>("a"), row<&T::b>("b"), row<&T::frame_a>("frame_a"),
                     row<&T::frame_b>("frame_b"), row<&T::limits>("limits"),
                     row<&T::friction_torque>("friction_torque"), row<&T::break_force>("break_force"),
                     row<&T::collide>("collide"));
}

Type BodyProgress::table() {
    using T = BodyProgress;
    return record<T>("", row<&T::center>("center"), row<&T::linear_velocity>("linear_velocity"),
                     row<&T::angular_velocity>("angular_velocity"), row<&T::rest_pose>("rest_pose"),
                     row<&T::rest_time>("rest_time"), row<&T::awake>("awake"));
}

} // namespace crumple::physics
