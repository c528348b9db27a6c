#include "tools/maneuver/signal.hpp"

namespace crumple::maneuver {
namespace {

Sample between(const Sample& a, const Sample& b, float share) {
    Sample blend;
    for (const Channel& channel : channels) {
        blend.*channel.member = mix(a.*channel.member, b.*channel.member, share);
    }
    return blend;
}

} // namespace

std::optional<Sample> crossing(std::span<const Sample> samples, float Sample::* channel, float level) {
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const float before = samples[i - 1].*channel - level;
        const float after = samples[i].*channel - level;
        if (before * after <= 0 && before != after) {
            return between(samples[i - 1], samples[i], before / (before - after));
        }
    }
    return {};
}

Sample recent_mean(std::span<const Sample> samples, float seconds) {
    Sample mean;
    float count = 0;
    for (std::size_t i = samples.size(); i > 0 && samples[i - 1].time >= samples.back().time - seconds; --i) {
        count += 1;
        mean = between(mean, samples[i - 1], 1 / count);
    }
    return mean;
}

const Sample& peak(std::span<const Sample> samples, float Sample::* channel) {
    return *std::ranges::max_element(samples, {}, [&](const Sample& sample) { return std::abs(sample.*channel); });
}

std::optional<std::vector<double>> fit_polynomial(std::span<const Vec2> points, std::size_t degree) {
    // The normal equations, with their right side as a last column. They are positive definite, so need no pivoting.
    const std::size_t size = degree + 1;
    std::vector rows(size, std::vector<double>(size + 1));
    std::vector<double> terms(size + 1, 1);
    for (const Vec2 point : points) {
        for (std::size_t i = 1; i < size; ++i) {
            terms[i] = terms[i - 1] * point.x;
        }
        terms[size] = point.y;
        for (std::size_t i = 0; i < size; ++i) {
            std::ranges::transform(rows[i], terms, rows[i].begin(),
                                   [&](double sum, double term) { return sum + terms[i] * term; });
        }
    }
    const std::vector<std::vector<double>> original = rows;
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        if (rows[pivot][pivot] <= 1e-12 * original[pivot][pivot]) {
            return {};
        }
        for (std::size_t i = 0; i < size; ++i) {
            const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            std::ranges::transform(rows[i], rows[pivot], rows[i].begin(),
                                   [&](double own, double other) { return own - factor * other; });
        }
    }
    std::vector<double> coefficients(size);
    for (std::size_t i = 0; i < size; ++i) {
        coefficients[i] = rows[i][size] / rows[i][i];
    }
    return coefficients;
}

} // namespace crumple::maneuver
