// How deep the points of a hull are.
#if defined(CRUMPLE_VESSEL_DEPTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_VESSEL_DEPTH_INL
#undef CRUMPLE_VESSEL_DEPTH_INL
#else
#define CRUMPLE_VESSEL_DEPTH_INL
#endif

#include "core/elementary-inl.hpp"
#include "models/vessel/rules.hpp"
#include "models/vessel/surroundings.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE::floating {

/// A position relative to the hull's origin, in world axes, and its depth under water.
struct Point {
    Real x, y, z, depth;
};

/// Sixteen positions, and the sine and cosine of each wave's phase there.
struct WaveSamples {
    Lanes3 place;
    std::array<Lanes, vessel::max_waves> sines, cosines;
};

class DepthSampler {
public:
    DepthSampler(const Affine& to_world, const vessel::Sea& sea)
        : to_world_(to_world), sea_(&sea), crest_(sea.level - to_world.origin.y + sea.reach()) {
        for (const vessel::Sinusoid& sinusoid : sea.sinusoids) {
            sinusoids_[count_] = sinusoid;
            sinusoids_[count_++].phase = phase_at(sinusoid, to_world.origin.x, to_world.origin.z);
        }
    }

    /// The height above the highest crest that there can be. It takes no sine.
    HWY_INLINE Real clearance(const Real3& in_hull) const { return placed(in_hull).y - crest_; }

    HWY_INLINE Point operator()(const Real3& in_hull) const {
        const Real3 p = placed(in_hull);
        return {p.x, p.y, p.z, (sea_->surface != nullptr ? host_height(p.x, p.z) : waves_height(p.x, p.z)) - p.y};
    }

    /// For offsets it leaves out the waves' amplitudes and their phases at the origin, which the corners' samples
    /// include.
    HWY_INLINE void sample(const Lanes3& in_hull, bool are_offsets, WaveSamples& found) const {
        for (Slice at; at.first < lane_count; at.first += width) {
            const Real3 p = placed(at(in_hull));
            at.set(found.place, p);
            for (std::size_t i = 0; i < count_; ++i) {
                const vessel::Sinusoid& wave = sinusoids_[i];
                const Real angle = wave.kx * p.x + wave.kz * p.z + (are_offsets ? 0 : wave.phase);
                at.set(found.sines[i], sin(angle) * (are_offsets ? 1 : wave.amplitude));
                at.set(found.cosines[i], cos(angle) * (are_offsets ? 1 : wave.amplitude));
            }
        }
    }

    /// The cells of one tile. They take no sine, since sin(a + b) = sin a cos b + cos a sin b.
    HWY_INLINE Point operator()(const WaveSamples& corners, std::size_t tile, const WaveSamples& offsets,
                                Slice at) const {
        const Real3 p = broadcast(corners.place[tile]) + at(offsets.place);
        if (sea_->surface != nullptr) {
            return {p.x, p.y, p.z, host_height(p.x, p.z) - p.y};
        }
        Real depth = (sea_->level - to_world_.origin.y) - p.y;
        for (std::size_t i = 0; i < count_; ++i) {
            depth += corners.sines[i][tile] * at(offsets.cosines[i]) + corners.cosines[i][tile] * at(offsets.sines[i]);
        }
        return {p.x, p.y, p.z, depth};
    }

private:
    HWY_INLINE Real3 placed(const Real3& in_hull) const {
        return broadcast(to_world_.x) * in_hull.x + broadcast(to_world_.y) * in_hull.y +
               broadcast(to_world_.z) * in_hull.z;
    }

    HWY_INLINE Real waves_height(Real x, Real z) const {
        Real height = sea_->level - to_world_.origin.y;
        for (const vessel::Sinusoid& sinusoid : std::span(sinusoids_).first(count_)) {
            height += sinusoid.amplitude * sin(sinusoid.kx * x + sinusoid.kz * z + sinusoid.phase);
        }
        return height;
    }

    HWY_INLINE Real host_height(Real x, Real z) const {
        const Slice at;
        Lanes3 place;
        at.set(place, {x + to_world_.origin.x, 0, z + to_world_.origin.z});
        for (std::size_t lane = 0; lane < width; ++lane) {
            place.y[lane] = sea_->height(place.x[lane], place.z[lane]);
        }
        return at(place.y) - to_world_.origin.y;
    }

    Affine to_world_;
    const vessel::Sea* sea_;
    float crest_;
    std::array<vessel::Sinusoid, vessel::max_waves> sinusoids_{};
    std::size_t count_ = 0;
};

} // namespace crumple::HWY_NAMESPACE::floating
HWY_AFTER_NAMESPACE();

#endif
