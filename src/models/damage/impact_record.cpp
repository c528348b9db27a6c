#include "models/damage/impact_record.hpp"

#include "core/vector.hpp"

namespace crumple::damage {
namespace {

/// Zero for two hits on one spot from one side, and about 1 for two whose dents barely meet.
float difference(const Impact& a, const Impact& b) {
    return length(a.point - b.point) / std::max(a.radius, b.radius) + (1 - dot(a.direction, b.direction));
}

/// Dents on one spot add up. Of two that are apart, the deeper one stays as it is.
Impact merge(const Impact& a, const Impact& b) {
    const Impact& deep = a.depth >= b.depth ? a : b;
    const Impact& shallow = a.depth >= b.depth ? b : a;
    const float added = shallow.depth * std::max(0.0f, 1 - difference(a, b));
    const float pull = added / std::max(deep.depth + added, 1e-9f);
    return {mix(deep.point, shallow.point, pull),
            normalized(mix(deep.direction, shallow.direction, pull), deep.direction),
            deep.depth + added,
            mix(deep.radius, shallow.radius, pull),
            mix(deep.spread, shallow.spread, pull),
            a.frame};
}

} // namespace

void record_impact(std::vector<Impact>& record, const Impact& impact) {
    if (record.size() >= max_impacts) {
        std::size_t keep = 0;
        std::size_t drop = 1;
        for (std::size_t j = 1; j < max_impacts / 2; ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                if (difference(record[i], record[j]) < difference(record[keep], record[drop])) {
                    keep = i;
                    drop = j;
                }
            }
        }
        record[keep] = merge(record[keep], record[drop]);
        record.erase(record.begin() + static_cast<std::ptrdiff_t>(drop));
    }
    record.push_back(impact);
}

} // namespace crumple::damage
