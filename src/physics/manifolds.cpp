#include "physics/manifolds.hpp"

#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>

namespace crumple::physics {
namespace {

/// m. Depths that differ by less than this count as equal.
constexpr float level = 0.0005f;
/// What a point that has yet to touch counts for, beside one that does.
constexpr float worth_of_gap = 0.05f;

/// The points at which pieces touch with about one normal.
class Patch {
public:
    Patch(const JPH::CollideShapeResult& first, JPH::Vec3 normal)
        : first_normal_(normal), piece_a_(first.mSubShapeID1), piece_b_(first.mSubShapeID2), b_(first.mBodyID2) {}

    bool takes(JPH::Vec3 normal) const {
        return normal.Dot(first_normal_) >= JPH::PhysicsSettings().mContactNormalCosMaxDeltaRotation;
    }

    void add(const JPH::CollideShapeResult& hit, JPH::Vec3 normal) {
        constexpr float reach = JPH::PhysicsSettings().mSpeculativeContactDistance;
        if (on_a_.size() > JPH::ContactPoints::Capacity / 2) {
            reduce();
        }
        normal_sum_ += normal;
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, reach,
                                     hit.mShape1Face, hit.mShape2Face, on_a_,
                                     on_b_ JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    }

    /// Hands each point on as a hit without faces, which Jolt takes as it is.
    void report(JPH::CollideShapeCollector& collector) {
        reduce();
        const JPH::Vec3 normal = normal_sum_.Normalized();
        for (JPH::uint i = 0; i < on_a_.size() && !collector.ShouldEarlyOut(); ++i) {
            collector.AddHit({on_a_[i], on_b_[i], normal, depth(i, normal), piece_a_, piece_b_, b_});
        }
    }

private:
    float depth(JPH::uint i, JPH::Vec3 normal) const { return (on_a_[i] - on_b_[i]).Dot(normal); }

    template <class Score> JPH::uint best(const Score& score) const {
        JPH::uint winner = 0;
        float highest = score(0);
        for (JPH::uint i = 1; i < on_a_.size(); ++i) {
            if (const float value = score(i); value > highest) {
                winner = i;
                highest = value;
            }
        }
        return winner;
    }

    /// Keeps the outermost of the deepest points, and the three that span the most with it.
    void reduce() {
        if (on_a_.size() <= 4) {
            return;
        }
        const JPH::Vec3 normal = normal_sum_.Normalized();
        const auto worth = [&](JPH::uint i) { return depth(i, normal) > -level ? 1 : worth_of_gap; };
        const float deepest = depth(best([&](JPH::uint i) { return depth(i, normal); }), normal);
        JPH::Vec3 middle = JPH::Vec3::sZero();
        for (const JPH::Vec3 point : on_a_) {
            middle += point / static_cast<float>(on_a_.size());
        }
        const JPH::uint first =
            best([&](JPH::uint i) { return depth(i, normal) > deepest - level ? (on_a_[i] - middle).LengthSq() : -1; });
        const JPH::uint second = best([&](JPH::uint i) { return (on_a_[i] - on_a_[first]).Length() * worth(i); });
        const JPH::Vec3 across = (on_a_[second] - on_a_[first]).Cross(normal);
        const auto aside = [&](JPH::uint i) { return (on_a_[i] - on_a_[first]).Dot(across) * worth(i); };

        JPH::StaticArray<JPH::uint, 4> kept;
        JPH::ContactPoints on_a;
        JPH::ContactPoints on_b;
        for (const JPH::uint i : {first, best(aside), second, best([&](JPH::uint j) { return -aside(j); })}) {
            if (std::ranges::find(kept, i) == kept.end()) {
                kept.push_back(i);
                on_a.push_back(on_a_[i]);
                on_b.push_back(on_b_[i]);
            }
        }
        on_a_ = on_a;
        on_b_ = on_b;
    }

    JPH::Vec3 first_normal_;
    JPH::Vec3 normal_sum_ = JPH::Vec3::sZero();
    JPH::SubShapeID piece_a_, piece_b_;
    JPH::BodyID b_;
    JPH::ContactPoints on_a_, on_b_;
};

bool is_in_pieces(const JPH::Body& body) {
    return body.IsDynamic() && body.GetShape()->GetSubShapeIDBitsRecursive() > 0;
}

} // namespace

void collide_bodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg transform_a, JPH::Mat44Arg transform_b,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter) {
    settings.mMaxSeparationDistance = std::min(settings.mMaxSeparationDistance, touching_distance);
    const auto find_hits = [&](JPH::CollideShapeCollector& into) {
        JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, transform_a, transform_b, settings, into, filter);
    };
    if (!a.GetUseManifoldReductionWithBody(b) || !(is_in_pieces(a) || is_in_pieces(b))) {
        find_hits(collector);
        return;
    }

    JPH::StaticArray<Patch, 16> patches;
    auto sorter = visitor<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto&) {
        const JPH::Vec3 normal = hit.mPenetrationAxis.Normalized();
        Patch* patch = std::ranges::find_if(patches, [&](const Patch& each) { return each.takes(normal); });
        if (patch == patches.end() && patches.size() == patches.capacity()) {
            collector.AddHit(hit);
            return;
        }
        if (patch == patches.end()) {
            patches.emplace_back(hit, normal);
        }
        patch->add(hit, normal);
    });
    find_hits(sorter);
    for (Patch& patch : patches) {
        patch.report(collector);
    }
}

} // namespace crumple::physics
