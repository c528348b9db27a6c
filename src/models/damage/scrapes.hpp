// How sliding wears a body's paint and takes its health.
#pragma once

#include "core/state_fields.hpp"
#include "core/vector.hpp"

#include <crumple/damage.hpp>

#include <span>

namespace crumple::damage {

inline constexpr std::size_t max_scrapes = 16;

/// What one contact's friction did to a body in one step, in its frame at rest.
struct Rub {
    Bounds patch;
    Vec3 velocity;           ///< Of the sliding, in m/s.
    float work = 0;          ///< J for each kg of the body.
    float harmful_share = 1; ///< Of that work.
};

/// One side of a body that is sliding on things. It sums the work exactly, whatever the tick rate, while the record of
/// scrapes and the health follow in coarse steps and so rarely have to be sent.
struct Slide {
    /// s. It goes on through a bounce that is shorter.
    static constexpr double longest_gap = 0.5;

    std::uint32_t body = 0;
    std::uint32_t side = 0; ///< From `side_facing`.
    double time = 0;        ///< s, of its last rub.
    float distance = 0;     ///< m
    float work = 0;         ///< J/kg
    float earlier_work = 0; ///< J/kg that the paint showed where it began.
    float harm = 0;         ///< Health that it has yet to take.
    Vec3 way;               ///< The size of its velocity along each axis, weighted by work.
    Bounds patch;

    static Slide beginning(std::uint32_t body, std::uint32_t side, double time, const Rub& rub,
                           std::span<const Scrape> record);

    /// For a step that ended at `now`. Returns the health to take.
    float add(const Rub& rub, double now, const DamageDesc& desc);
    /// The mark so far on a body that fills `hull`.
    Scrape mark(const Bounds& hull) const;

    static Type table();
};

/// 0 to 5, for -X, +X, -Y, +Y, -Z and +Z.
std::uint32_t side_facing(Vec3 outwards);
inline constexpr std::uint32_t top_side = 3;

/// Whether recording this would change nothing.
bool is_recorded(std::span<const Scrape> record, const Scrape& scrape);

/// Rounds a scrape and adds it. A full record makes room by merging the two that then mark the least more.
void record_scrape(std::vector<Scrape>& record, const Scrape& scrape);

/// Marks the paint where an impact has made a dent of this depth.
void scuff(std::vector<Scrape>& record, const Bounds& patch, float depth);

/// For a record that was loaded.
bool is_valid(std::span<const Scrape> record);

} // namespace crumple::damage
