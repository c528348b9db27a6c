#include "models/structure/mass_fit.hpp"

#include "core/elementary.hpp"
#include "models/deform/axes.hpp"

#include <numeric>

namespace crumple::structure {
namespace {

/// Multiplies each layer of cells along an axis by exp(a u + b u²), where u runs from -1 to 1 across the grid.
class MassProfile {
public:
    MassProfile(const Layout& layout, const MassProperties& target, std::size_t axis)
        : axis_(axis), layers_(layout.grid.nodes[axis] - 1) {
        const auto along = deform::axes[axis];
        const float half = half_extents(layout.grid.box).*along;
        const Vec3 moments{target.inertia.x.x, target.inertia.y.y, target.inertia.z.z};
        const float variance = ((moments.x + moments.y + moments.z) / 2 - moments.*along) / target.mass;
        mean_ = (target.center - center(layout.grid.box)).*along / half;
        // A cell's mass sits at its corners, which adds a spread of its own.
        mean_square_ = variance / square(half) + square(mean_) - 1 / square(static_cast<float>(layers_));
    }

    /// One step of Newton's method.
    void improve(const Layout& layout, std::span<float> masses) {
        constexpr float steepest = 2.5f;
        std::array<float, 5> moments{};
        for (std::size_t i = 0; i < masses.size(); ++i) {
            float term = masses[i];
            for (float& moment : moments) {
                moment += term;
                term *= place(layout.cells[i].index[axis_]);
            }
        }
        const auto mean = [&](std::size_t power) { return moments[power] / moments[0]; };
        // Regularisation: one layer cannot change either moment, and two cannot change the second.
        constexpr float damping = 1e-3f;
        const float aa = mean(2) - square(mean(1)) + damping;
        const float ab = mean(3) - mean(1) * mean(2);
        const float bb = mean(4) - square(mean(2)) + damping;
        const float error = mean_ - mean(1);
        const float square_error = layers_ > 2 ? mean_square_ - mean(2) : 0;
        const float wanted = (aa * square_error - ab * error) / (aa * bb - ab * ab);
        const float b = std::clamp(b_ + std::clamp(wanted, -1.0f, 1.0f), -steepest, steepest) - b_;
        const float a = std::clamp(a_ + std::clamp((error - ab * b) / aa, -1.0f, 1.0f), -steepest, steepest) - a_;
        a_ += a;
        b_ += b;

        std::vector<float> factors(layers_);
        for (std::uint32_t layer = 0; layer < layers_; ++layer) {
            factors[layer] = math::exp((a + b * place(layer)) * place(layer));
        }
        for (std::size_t i = 0; i < masses.size(); ++i) {
            masses[i] *= factors[layout.cells[i].index[axis_]];
        }
    }

private:
    float place(std::uint32_t layer) const {
        return static_cast<float>(2 * layer + 1) / static_cast<float>(layers_) - 1;
    }

    std::size_t axis_;
    std::uint32_t layers_;
    float mean_, mean_square_;
    float a_ = 0, b_ = 0;
};

} // namespace

void fit_masses(const Layout& layout, const MassProperties& target, std::span<float> masses) {
    constexpr int rounds = 6;
    std::array profiles{MassProfile(layout, target, 0), MassProfile(layout, target, 1), MassProfile(layout, target, 2)};
    for (int round = 0; round < rounds; ++round) {
        for (MassProfile& profile : profiles) {
            profile.improve(layout, masses);
        }
    }
    const auto scale = static_cast<float>(target.mass / std::accumulate(masses.begin(), masses.end(), 0.0));
    for (float& mass : masses) {
        mass *= scale;
    }
}

} // namespace crumple::structure
