// What a saved world needs of a scene, beyond the definitions that it can work out for itself.
#include "core/error.hpp"
#include "io/bytes.hpp"
#include "physics/fields.hpp"
#include "physics/scene.hpp"
#include "physics/scene_impl.hpp"

namespace crumple {
namespace physics {
namespace {

static_assert(std::endian::native == std::endian::little, "contacts are saved as they lie in memory");

template <class T> bool are_moderate(const T& floats) {
    return std::ranges::all_of(std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(floats),
                               [](float x) { return std::abs(x) < 1e20f; });
}

bool is_sound(const CachedContact& contact) {
    return contact.count >= 1 && contact.count <= 4 && are_moderate(contact.patch) &&
           are_moderate(Vec2{contact.drift, contact.time});
}

bool is_sound(const CachedGap& gap) { return are_moderate(gap.normal) && are_moderate(Vec2{gap.drift, gap.size}); }

template <class Record>
void write_records(std::string& bytes, const ContactCache& cache, std::vector<Record> CachedBlock::* records) {
    std::string all;
    for (const CachedBlock& block : cache) {
        all += as_chars(std::as_bytes(std::span(block.*records)));
    }
    append_number(bytes, static_cast<std::uint32_t>(all.size() / sizeof(Record)));
    bytes += all;
}

/// The next step drops the records of a body that has been removed.
bool can_own_contacts(const Bodies& bodies, BodyId id) {
    return id < bodies.size() && ((bodies.dirty_flags(id) & dirty::removed) != 0 ||
                                  (bodies.has(id) && (bodies.is_dynamic(id) || bodies.rigid(id).sensor)));
}

// A record's pieces only name it, so any will do.
template <class Record>
bool read_records(ByteReader& reader, const Bodies& bodies, ContactCache& cache,
                  std::vector<Record> CachedBlock::* records) {
    PiecePair previous{0};
    for (auto left = reader.number<std::uint32_t>(); left > 0; --left) {
        std::array<char, sizeof(Record)> bytes{};
        std::ranges::copy(reader.take(bytes.size()), bytes.begin());
        const auto record = std::bit_cast<Record>(bytes);
        const PiecePair& pair = record.pair;
        if (reader.overran() || !can_own_contacts(bodies, pair.a) || pair.b() >= bodies.size() ||
            pair.partner >= 2 * max_bodies ||
            std::pair(pair.a, pair.partner) < std::pair(previous.a, previous.partner) || !is_sound(record)) {
            return false;
        }
        (cache[pair.a / block_size].*records).push_back(record);
        previous = pair;
    }
    return !reader.overran();
}

} // namespace

BodyProgress Scene::progress(BodyId id) const {
    // A binding, so that a new member does not compile until it is saved.
    const auto& [center, remainder, linear, angular, shift, turn, rest_pose, rest_time] = impl_->bodies[id];
    return {center, linear, angular, rest_pose, rest_time, is_awake(id), remainder, shift, turn};
}

void Scene::resume(BodyId id, const BodyProgress& progress) {
    const auto& [center, linear, angular, rest_pose, rest_time, awake, remainder, shift, turn] = progress;
    impl_->bodies[id] = {center, remainder, linear, angular, shift, turn, rest_pose, rest_time};
    impl_->bodies.set_awake(id, awake && def(id).kind != BodyKind::fixed);
    impl_->broad_phase.refit(id);
}

const JointProgress& Scene::joint_progress(JointId id) const {
    return impl_->bodies.joint_state(impl_->bodies.joint_index(id)).progress;
}

void Scene::resume_joint(JointId id, const JointProgress& progress) {
    impl_->bodies.joint_state(impl_->bodies.joint_index(id)).progress = progress;
}

std::uint32_t Scene::dirty_flags(BodyId id) const {
    return id < impl_->bodies.size() ? impl_->bodies.dirty_flags(id) : 0;
}

void Scene::set_dirty_flags(std::span<const std::uint32_t> by_id) {
    Bodies& bodies = impl_->bodies;
    bodies.clear_dirty_flags();
    for (BodyId id = 0; id < by_id.size(); ++id) {
        // An id that has no body may still be named by the contacts of one that sleeps.
        if (!bodies.has(id)) {
            bodies.define(id, nullptr);
        }
        if (const auto what = static_cast<std::uint8_t>(by_id[id]); what != 0) {
            bodies.report(id, what);
        }
    }
}

std::string Scene::solver_memory() const {
    std::string bytes;
    write_records(bytes, impl_->narrow_phase.cache(), &CachedBlock::contacts);
    write_records(bytes, impl_->narrow_phase.cache(), &CachedBlock::gaps);
    return bytes;
}

Status Scene::restore_solver_memory(std::string_view solver_memory) {
    ContactCache cache(impl_->bodies.awake().size());
    ByteReader reader(solver_memory);
    const Bodies& bodies = impl_->bodies;
    if (!read_records(reader, bodies, cache, &CachedBlock::contacts) ||
        !read_records(reader, bodies, cache, &CachedBlock::gaps) || !reader.rest().empty()) {
        return fail(ErrorCode::corrupt, "", "does not fit the world's bodies");
    }
    impl_->forget_last_step();
    impl_->narrow_phase.cache() = std::move(cache);
    return {};
}

Type BodyProgress::table() {
    using T = BodyProgress;
    return record<T>("", row<&T::center>("center"), row<&T::linear_velocity>("linear_velocity"),
                     row<&T::angular_velocity>("angular_velocity"), row<&T::rest_pose>("rest_pose"),
                     row<&T::rest_time>("rest_time"), row<&T::awake>("awake"), row<&T::remainder>("remainder"),
                     row<&T::last_shift>("last_shift"), row<&T::last_turn>("last_turn"));
}

} // namespace physics

Type dynamics::JointDef::table() {
    using T = JointDef;
    return record<T>("", row<&T::kind>("kind"), row<&T::a>("a"), row<&T::b>("b"), row<&T::frame_a>("frame_a"),
                     row<&T::frame_b>("frame_b"), row<&T::limits>("limits"),
                     row<&T::friction_torque>("friction_torque"), row<&T::break_force>("break_force"),
                     row<&T::collide>("collide"), row<&T::motor>("motor"), row<&T::cone_limit>("cone_limit"),
                     row<&T::length>("length"), row<&T::stiffness>("stiffness"), row<&T::damping>("damping"),
                     row<&T::yield_force>("yield_force"), row<&T::yield_torque>("yield_torque"),
                     row<&T::break_torque>("break_torque"), row<&T::break_distance>("break_distance"),
                     row<&T::break_angle>("break_angle"));
}

Type dynamics::JointProgress::table() {
    using T = JointProgress;
    return record<T>("", row<&T::bend>("bend"), row<&T::force>("force"));
}

} // namespace crumple
