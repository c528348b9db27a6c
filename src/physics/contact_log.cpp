#include "physics/contact_log.hpp"

#include <Jolt/Physics/PhysicsSystem.h>

#include <tuple>

namespace crumple::physics {
namespace {

// Touches of the same two colliders are one contact when their normals are within about 15°.
constexpr float least_cosine_to_merge = 0.966f;

// Whether a body is where it was, and as it was, when its contacts were last looked for.
bool has_rested(const BodyState& body) {
    return body.dirty_flags == dirty::woken || (body.dirty_flags == 0 && !body.awake);
}

auto jolt_key(const Manifold& touch) { return std::tuple(touch.a.body, touch.b.body, touch.a.piece, touch.b.piece); }
auto colliders(const Manifold& touch) { return std::tuple(touch.a.body, touch.b.body, touch.a.tag, touch.b.tag); }

// Sums over the points of one contact.
class Pressure {
public:
    void add(const Manifold& touch, const std::array<float, 4>& impulses, Vec3 friction) {
        friction_ += friction;
        for (std::uint32_t i = 0; i < touch.point_count; ++i) {
            const Manifold::Point& point = touch.points[i];
            // Where nothing presses, the points count equally.
            const float weight = std::max(impulses[i], 1e-12f);
            const float share = weight / (weight_ += weight);
            impulse_ += touch.normal * impulses[i];
            normal_ = mix(normal_, touch.normal, share);
            point_ = mix(point_, mix(point.on_a, point.on_b, 0.5f), share);
            approach_speed_ = mix(approach_speed_, point.approach_speed, share);
            closing_speed_ = mix(closing_speed_, point.closing_speed, share);
            patch_a_ = merged(patch_a_, local(touch.a, point.on_a));
            patch_b_ = merged(patch_b_, local(touch.b, point.on_b));
        }
    }

    SolvedContact contact(const Manifold& touch) const {
        return {.a = touch.a.body,
                .b = touch.b.body,
                .tag_a = touch.a.tag,
                .tag_b = touch.b.tag,
                .point = point_,
                .normal = normalized(normal_),
                .impulse = length(impulse_),
                .friction_impulse = friction_,
                .patch_a = patch_a_,
                .patch_b = patch_b_,
                .point_a = local(touch.a, point_),
                .point_b = local(touch.b, point_),
                .approach_speed = approach_speed_,
                .closing_speed = closing_speed_,
                .began = touch.began,
                .normal_a = inverse(touch.a.origin.rotation) * normalized(normal_),
                .normal_b = inverse(touch.b.origin.rotation) * normalized(normal_),
                .velocity_change_a = touch.a.velocity_change,
                .velocity_change_b = touch.b.velocity_change};
    }

private:
    static Vec3 local(const Manifold::Side& side, Vec3 point) {
        return inverse(side.origin.rotation) * (point - side.origin.position);
    }

    float weight_ = 0;
    Vec3 impulse_, friction_, normal_, point_;
    float approach_speed_ = 0, closing_speed_ = 0;
    Bounds patch_a_, patch_b_;
};

} // namespace

void ContactLog::clear(std::size_t capacity) {
    if (manifolds_.size() < capacity) {
        manifolds_.resize(capacity);
    }
    count_ = 0;
    max_impact_speed_ = 0;
    contacts_.clear();
}

const Manifold* ContactLog::note(const Bodies& bodies, BodyId a, BodyId b, const JPH::ContactManifold& manifold,
                                 bool began) {
    const std::size_t index = count_.fetch_add(1, std::memory_order_relaxed);
    if (index >= manifolds_.size()) {
        return nullptr;
    }
    const auto side = [&](BodyId id, const JPH::SubShapeID& piece) {
        return Manifold::Side{id, piece.GetValue(), bodies.slot(id).compiled->collider(piece).tag,
                              bodies.is_dynamic(id), bodies.origin(id)};
    };
    Manifold& touch = manifolds_[index];
    touch.a = side(a, manifold.mSubShapeID1);
    touch.b = side(b, manifold.mSubShapeID2);
    touch.normal = from_jolt(manifold.mWorldSpaceNormal);
    touch.sensor = bodies.rigid(a).sensor || bodies.rigid(b).sensor;
    // Jolt forgets the contacts of sleeping bodies, and takes them for new ones when they wake.
    touch.began = began && !(has_rested(bodies[a]) && has_rested(bodies[b]));
    touch.point_count = std::min<std::uint32_t>(manifold.mRelativeContactPointsOn1.size(), touch.points.size());
    touch.impact_speed = 0;
    for (std::uint32_t i = 0; i < touch.point_count; ++i) {
        Manifold::Point& point = touch.points[i];
        point.on_a = from_jolt(manifold.GetWorldSpaceContactPointOn1(i));
        point.on_b = from_jolt(manifold.GetWorldSpaceContactPointOn2(i));
        const Vec3 middle = mix(point.on_a, point.on_b, 0.5f);
        point.approach_speed = dot(bodies[a].velocity_at(middle) - bodies[b].velocity_at(middle), touch.normal);
        touch.impact_speed = std::max(touch.impact_speed, point.approach_speed);
    }
    return &touch;
}

void ContactLog::finish(const Bodies& bodies, const JPH::PhysicsSystem& system) {
    const auto solved = [&](BodyId id) {
        const JPH::Body& body = *system.GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(id));
        return BodyState{bodies[id].pose, from_jolt(body.GetLinearVelocity()), from_jolt(body.GetAngularVelocity())};
    };
    for (Manifold& touch : std::span(manifolds_).first(count_)) {
        const BodyState a = solved(touch.a.body);
        const BodyState b = solved(touch.b.body);
        for (Manifold::Point& point : std::span(touch.points).first(touch.point_count)) {
            const Vec3 middle = mix(point.on_a, point.on_b, 0.5f);
            point.closing_speed = dot(a.velocity_at(middle) - b.velocity_at(middle), touch.normal);
            touch.impact_speed = std::max(touch.impact_speed, point.closing_speed);
        }
        touch.a.velocity_change = a.linear_velocity - bodies[touch.a.body].linear_velocity;
        touch.b.velocity_change = b.linear_velocity - bodies[touch.b.body].linear_velocity;
        touch.impact_speed =
            std::max({touch.impact_speed, length(touch.a.velocity_change), length(touch.b.velocity_change)});
        if (!touch.sensor) {
            max_impact_speed_ = std::max(max_impact_speed_, touch.impact_speed);
        }
    }
}

// Jolt has no getter for solved impulses, but it writes them with its state, in this private layout.
void ContactLog::read_impulses(const JPH::PhysicsSystem& system) {
    const auto key_of = [](const Solved& solved) { return jolt_key(*solved.touch); };
    std::ranges::sort(chosen_, {}, key_of);
    const ContactChoice choice([&](BodyId a, BodyId b) { return struck_[a] || struck_[b]; });
    BufferWriter writer(buffer_);
    system.SaveState(writer, JPH::EStateRecorderState::Contacts, &choice);

    BufferReader reader(buffer_);
    reader.next<JPH::EStateRecorderState>();
    for (auto pairs = reader.next<std::uint32_t>(); pairs > 0; --pairs) {
        for (std::uint32_t manifolds = reader.next<PairRecord>().manifolds; manifolds > 0; --manifolds) {
            const auto record = reader.next<KeyRecord>();
            const auto point_count = reader.next<std::uint16_t>();
            reader.next<Vec3>(); // The normal, which the touch has.
            const auto key = std::tuple(record.a, record.b, record.piece_a, record.piece_b);
            const auto solved = std::ranges::lower_bound(chosen_, key, {}, key_of);
            const bool wanted = solved != chosen_.end() && key_of(*solved) == key && !solved->touch->sensor;
            for (std::uint32_t i = 0; i < point_count; ++i) {
                const auto point = reader.next<PointRecord>();
                if (wanted && i < solved->impulses.size()) {
                    const JPH::Vec3 normal = to_jolt(solved->touch->normal);
                    const JPH::Vec3 tangent = normal.GetNormalizedPerpendicular();
                    solved->impulses[i] = point.impulse;
                    solved->friction +=
                        from_jolt(tangent * point.friction[0] + normal.Cross(tangent) * point.friction[1]);
                }
            }
        }
    }
}

void ContactLog::sum_up(std::vector<SolvedContact>& contacts) {
    std::ranges::sort(chosen_, {}, [](const Solved& solved) {
        return std::tuple(colliders(*solved.touch), solved.touch->a.piece, solved.touch->b.piece);
    });
    for (auto first = chosen_.begin(); first != chosen_.end(); ++first) {
        const Manifold* lead = first->touch;
        if (lead == nullptr) {
            continue;
        }
        Pressure pressure;
        for (Solved& solved : std::span(first, chosen_.end())) {
            if (solved.touch != nullptr && colliders(*solved.touch) != colliders(*lead)) {
                break;
            }
            if (solved.touch == lead ||
                (solved.touch != nullptr && dot(solved.touch->normal, lead->normal) >= least_cosine_to_merge)) {
                pressure.add(*solved.touch, solved.impulses, solved.friction);
                solved.touch = nullptr;
            }
        }
        contacts.push_back(pressure.contact(*lead));
    }
}

std::span<const SolvedContact> ContactLog::contacts(const JPH::PhysicsSystem& system) {
    if (contacts_.empty() && count_ > 0) {
        struck_.assign(system.GetMaxBodies(), true);
        chosen_.clear();
        for (const Manifold& touch : touches()) {
            chosen_.push_back({&touch});
        }
        read_impulses(system);
        sum_up(contacts_);
    }
    return contacts_;
}

std::span<const SolvedContact> ContactLog::impacts(const JPH::PhysicsSystem& system, float speed) {
    impacts_.clear();
    if (count_ == 0 || max_impact_speed_ < speed) {
        return {};
    }
    // A body that is rammed against a wall stays still, so its other contacts count along with the hard one.
    struck_.assign(system.GetMaxBodies(), false);
    for (const Manifold& touch : touches()) {
        for (const Manifold::Side* side : {&touch.a, &touch.b}) {
            if (!touch.sensor && touch.impact_speed >= speed && side->is_dynamic) {
                struck_[side->body] = true;
            }
        }
    }
    chosen_.clear();
    for (const Manifold& touch : touches()) {
        if (!touch.sensor && (struck_[touch.a.body] || struck_[touch.b.body])) {
            chosen_.push_back({&touch});
        }
    }
    read_impulses(system);
    sum_up(impacts_);
    return impacts_;
}

} // namespace crumple::physics
