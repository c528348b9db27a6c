#include "models/damage/scrapes.hpp"

namespace crumple::damage {
namespace {

/// J/kg that wear through to the metal: as much as stops a car from 40 km/h.
constexpr float baring_work = 60;
/// s. A slide is a graze for as far as the speed threshold goes in this time.
constexpr float grazing_time = 20;
/// m/s. Beyond that, this many J/kg do the harm of 1 m/s in a hit.
constexpr float work_per_speed = 40;

constexpr float steps_per_metre = 16, severity_steps = 8, health_steps = 256;

float rounded_down(float value, float steps) { return std::floor(value * steps) / steps + 0; } // No negative zero.

Vec3 on_grid(Vec3 point) {
    const auto nearest = [](float x) { return rounded_down(x + 0.5f / steps_per_metre, steps_per_metre); };
    return {nearest(point.x), nearest(point.y), nearest(point.z)};
}

Scrape rounded(const Scrape& scrape) {
    return {{on_grid(scrape.patch.min), on_grid(scrape.patch.max)},
            rounded_down(std::min(scrape.severity, 1.0f), severity_steps)};
}

bool covers(const Scrape& outer, const Scrape& inner) {
    return outer.severity >= inner.severity && contains(outer.patch, inner.patch);
}

Scrape joined(const Scrape& a, const Scrape& b) { return {merged(a.patch, b.patch), std::max(a.severity, b.severity)}; }

/// How much it marks, with the margin over which a mesh shows it.
float amount_of(const Scrape& scrape) {
    const Vec3 half = half_extents(grown(scrape.patch, 0.1f));
    return half.x * half.y * half.z * scrape.severity;
}

Scrape cheapest_join(std::span<const Scrape> record) {
    Scrape best = joined(record[0], record[1]);
    float least = std::numeric_limits<float>::max();
    for (std::size_t j = 1; j < record.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
            const Scrape both = joined(record[i], record[j]);
            if (const float added = amount_of(both) - amount_of(record[i]) - amount_of(record[j]); added < least) {
                least = added;
                best = both;
            }
        }
    }
    return best;
}

void replace_covered(std::vector<Scrape>& record, const Scrape& scrape) {
    std::erase_if(record, [&](const Scrape& old) { return covers(scrape, old); });
    record.push_back(scrape);
}

} // namespace

Slide Slide::beginning(std::uint32_t body, std::uint32_t side, double time, const Rub& rub,
                       std::span<const Scrape> record) {
    float severity = 0;
    for (const Scrape& old : record) {
        const bool is_there = contains(grown(old.patch, 1 / steps_per_metre), rub.patch);
        severity = std::max(severity, is_there ? old.severity : 0);
    }
    return {.body = body, .side = side, .time = time, .earlier_work = baring_work * square(severity)};
}

float Slide::add(const Rub& rub, double now, const DamageDesc& desc) {
    distance += length(rub.velocity) * static_cast<float>(now - std::exchange(time, now));
    work += rub.work;
    way += abs(rub.velocity) * rub.work;
    patch = merged(patch, rub.patch);
    if (distance > desc.speed_threshold * grazing_time) {
        harm += desc.damage_per_speed * rub.harmful_share * rub.work / work_per_speed;
    }
    const float taken = rounded_down(harm, health_steps);
    harm -= taken;
    return taken;
}

// A rigid shape touches at a corner or along an edge. Sheet metal flattens, so the mark spreads as the slide goes on:
// mostly along its way.
Scrape Slide::mark(const Bounds& hull) const {
    constexpr float spread_per_speed = 0.05f; // m for each m/s, of the root of the work
    constexpr float spread_per_distance = 0.02f;
    constexpr float across = 0.06f; // Of the spread.
    constexpr float spread_steps = 4;
    const float spread =
        rounded_down(spread_per_speed * std::sqrt(work) + spread_per_distance * distance, spread_steps);
    const Vec3 in_side{side / 2 == 0 ? 0.0f : 1, side / 2 == 1 ? 0.0f : 1, side / 2 == 2 ? 0.0f : 1};
    const Vec3 along = normalized(scaled(way, in_side), {});
    const Vec3 reach = max(scaled(along, along) * spread, in_side * std::min(across * spread, 0.25f));
    const Bounds whole = merged(hull, patch);
    return {{max(patch.min - reach, whole.min), min(patch.max + reach, whole.max)},
            std::sqrt((earlier_work + work) / baring_work)};
}

Type Slide::table() {
    using T = Slide;
    constexpr Range not_negative{0, 1e30};
    return record<T>("", row<&T::body>("body"), row<&T::side>("side", {0, 5}), row<&T::time>("time"),
                     row<&T::distance>("distance", not_negative), row<&T::work>("work", not_negative),
                     row<&T::earlier_work>("earlier_work", not_negative), row<&T::harm>("harm", fraction),
                     row<&T::way>("way"), row<&T::patch>("patch"));
}

std::uint32_t side_facing(Vec3 outwards) {
    const Vec3 size = abs(outwards);
    if (size.x >= std::max(size.y, size.z)) {
        return outwards.x < 0 ? 0 : 1;
    }
    if (size.y >= size.z) {
        return outwards.y < 0 ? 2 : top_side;
    }
    return outwards.z < 0 ? 4 : 5;
}

bool is_recorded(std::span<const Scrape> record, const Scrape& scrape) {
    const Scrape added = rounded(scrape);
    return added.severity == 0 || std::ranges::any_of(record, [&](const Scrape& old) { return covers(old, added); });
}

void record_scrape(std::vector<Scrape>& record, const Scrape& scrape) {
    if (!is_recorded(record, scrape)) {
        replace_covered(record, rounded(scrape));
    }
    if (record.size() > max_scrapes) {
        replace_covered(record, cheapest_join(record));
    }
}

void scuff(std::vector<Scrape>& record, const Bounds& patch, float depth) {
    constexpr float per_depth = 0.5f; // 1/m
    constexpr float worst = 0.5f;
    record_scrape(record, {patch, std::min(1 / severity_steps + per_depth * depth, worst)});
}

bool is_valid(std::span<const Scrape> record) {
    return record.size() <= max_scrapes && std::ranges::all_of(record, [](const Scrape& scrape) {
               const auto& [low, high] = scrape.patch;
               return is_finite(high - low) && min(low, high) == low && scrape.severity >= 0 && scrape.severity <= 1;
           });
}

} // namespace crumple::damage
